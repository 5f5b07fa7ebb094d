#include <vector>
class Solver {
  public:
    explicit Solver(int threads = 2048) : threads_(threads) {}
    void run(float *d, int n);

  private:
    int threads_;
};
__global__ void twice(float *d, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        d[i] *= 2;
}
void Solver::run(float *d, int n) {
    twice<<<(n + threads_ - 1) / threads_, threads_>>>(d, n);
}
int main() {
    float *d, last = 1;
    cudaMalloc(&d, 40000);
    cudaMemcpy(d + 9999, &last, sizeof last, cudaMemcpyHostToDevice);
    Solver s;
    s.run(d, 10000);
    cudaMemcpy(&last, d + 9999, sizeof last, cudaMemcpyDeviceToHost);
    return last != 2;
}
