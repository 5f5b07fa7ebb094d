template <int B> __global__ void total(const float *in, float *out, int n) {
    __shared__ float s[B];
    int i = blockIdx.x * B + threadIdx.x;
    s[threadIdx.x] = i < n ? in[i] : 0;
    __syncthreads();
    if (threadIdx.x == 0) {
        float t = 0;
        for (int k = 0; k < B; k++)
            t += s[k];
        atomicAdd(out, t);
    }
}
template <int B = 2048> void sum(const float *in, float *out, int n) {
    total<B><<<(n + B - 1) / B, B>>>(in, out, n);
}
int main() {
    float *d, *o, got = 0, ones[10000];
    for (float &one : ones)
        one = 1;
    cudaMalloc(&d, 40000);
    cudaMalloc(&o, 4);
    cudaMemcpy(d, ones, sizeof ones, cudaMemcpyHostToDevice);
    cudaMemset(o, 0, 4);
    sum(d, o, 10000);
    cudaMemcpy(&got, o, sizeof got, cudaMemcpyDeviceToHost);
    return got != 10000;
}
