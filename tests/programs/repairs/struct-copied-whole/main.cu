#include <cstdio>
#include <cstdlib>
#define CHECK(call) if (cudaError_t e = (call)) { puts(cudaGetErrorString(e)); exit(1); }
struct Matrix {
    int rows, cols;
    double *cells;
    Matrix(int r, int c) : rows(r), cols(c), cells(new double[r * c]()) {}
    ~Matrix() { delete[] cells; }
};
__global__ void number(Matrix *m) { m->cells[threadIdx.x] = threadIdx.x % m->cols; }
int main() {
    Matrix grid(4, 5), *there;
    CHECK(cudaMalloc(&there, sizeof grid));
    CHECK(cudaMemcpy(there, &grid, sizeof grid, cudaMemcpyHostToDevice));
    number<<<1, 20>>>(there);
    CHECK(cudaDeviceSynchronize());
    CHECK(cudaMemcpy(&grid, there, sizeof grid, cudaMemcpyDeviceToHost));
    return grid.cells[19] != 4;
}
