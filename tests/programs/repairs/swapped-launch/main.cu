__global__ void twice(float *d, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        d[i] *= 2;
}
int main() {
    const int n = 1 << 20;
    float *d, last = 1;
    cudaMalloc(&d, 4 * n);
    cudaMemcpy(d + n - 1, &last, sizeof last, cudaMemcpyHostToDevice);
    int threads = 256;
    int blocks = (n + threads - 1) / threads;
    twice<<<threads, blocks>>>(d, n);
    cudaMemcpy(&last, d + n - 1, sizeof last, cudaMemcpyDeviceToHost);
    return last != 2;
}
