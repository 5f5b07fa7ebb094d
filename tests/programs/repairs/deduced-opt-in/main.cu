template <typename T> __global__ void stage(T *out, int n) {
    extern __shared__ unsigned char raw[];
    T *buffer = reinterpret_cast<T *>(raw);
    buffer[n - 1] = n;
    *out = buffer[n - 1];
}
void run(int *out, int n) { stage<<<1, 1, n * sizeof(int)>>>(out, n); }
int main() {
    int *out, got = 0;
    cudaMalloc(&out, sizeof got);
    stage<<<1, 1, 64>>>(out, 16);
    run(out, 20000);
    cudaMemcpy(&got, out, sizeof got, cudaMemcpyDeviceToHost);
    return got != 20000;
}
