#include <cstdio>
#include <cstdlib>
#define CHECK(call) if (cudaError_t e = (call)) { puts(cudaGetErrorString(e)); exit(1); }
struct Histogram {
    int bins;
    int *counts;
};
__global__ void count(Histogram *h) { atomicAdd(&h->counts[threadIdx.x % h->bins], 1); }
int main() {
    Histogram *ages;
    CHECK(cudaMallocHost(&ages, sizeof *ages));
    ages->bins = 4;
    ages->counts = new int[ages->bins]();
    count<<<1, 32>>>(ages);
    CHECK(cudaDeviceSynchronize());
    return ages->counts[3] != 8;
}
