__global__ void number_rows(int *table, int width) {
    table[blockIdx.y * width + blockIdx.x * blockDim.x + threadIdx.x] = blockIdx.y;
}
int main() {
    const int width = 64, rows = 100000;
    int *table, got = 0;
    cudaMalloc(&table, width * rows * sizeof(int));
    dim3 grid(width / 32, rows);
    number_rows<<<grid, 32>>>(table, width);
    cudaMemcpy(&got, table + width * rows - 1, sizeof got, cudaMemcpyDeviceToHost);
    return got != rows - 1;
}
