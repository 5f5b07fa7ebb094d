__global__ void twice(float *d, int w, int h) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < w && y < h)
        d[y * w + x] *= 2;
}
int main() {
    int w = 100, h = 90;
    float *d, last = 1;
    cudaMalloc(&d, 4 * w * h);
    cudaMemcpy(d + w * h - 1, &last, sizeof last, cudaMemcpyHostToDevice);
    dim3 block;
    block.x = 64;
    block.y = 32;
    dim3 grid((w + block.x - 1) / block.x, (h + block.y - 1) / block.y);
    twice<<<grid, block>>>(d, w, h);
    cudaMemcpy(&last, d + w * h - 1, sizeof last, cudaMemcpyDeviceToHost);
    return last != 2;
}
