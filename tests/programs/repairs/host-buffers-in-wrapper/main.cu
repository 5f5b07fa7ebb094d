#include <cstdio>
#include <cstdlib>
#include <array>
#include <vector>
using namespace std;
#define CHECK(call) if (cudaError_t e = (call)) { puts(cudaGetErrorString(e)); exit(1); }
float offsets[4] = {1, 2, 3, 4};
__global__ void total(const float *values, const float *weights, const float *extra, float *sum) {
    atomicAdd(sum, values[threadIdx.x] * weights[threadIdx.x] + extra[threadIdx.x]);
}
float weigh(const float *values, int count) {
    array<float, 4> weights{2, 2, 2, 2};
    float sum = 0;
    total<<<1, count>>>(values, weights.data(), offsets, &sum);
    CHECK(cudaDeviceSynchronize());
    return sum;
}
int main() {
    vector<float> values(4, 1);
    return weigh(values.data(), values.size()) != 18;
}
