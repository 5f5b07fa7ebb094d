#include <cstdio>
#include <cstdlib>
#define CHECK(call) if (cudaError_t e = (call)) { puts(cudaGetErrorString(e)); exit(1); }
struct Particles {
    int count;
    float *x, *v;
};
Particles make(int n) {
    Particles p;
    p.count = n;
    p.x = static_cast<float *>(calloc(n, sizeof(float)));
    p.v = new float[p.count];
    for (int i = 0; i < n; i++) p.v[i] = i;
    return p;
}
__global__ void drift(Particles p, float dt) {
    if (threadIdx.x < p.count) p.x[threadIdx.x] += dt * p.v[threadIdx.x];
}
void step(const Particles &cloud) {
    drift<<<1, 32>>>(cloud, 0.5f);
    CHECK(cudaDeviceSynchronize());
}
int main() {
    Particles dust = make(10);
    for (int k = 0; k < 2; k++) step(dust);
    return dust.x[9] != 9;
}
