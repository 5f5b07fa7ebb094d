#include <cstdio>
#include <cstdlib>
#include <vector>
#define CHECK(call) if (cudaError_t e = (call)) { puts(cudaGetErrorString(e)); exit(1); }
struct Signal {
    int n;
    const float *samples;
    float *gains, *result;
    char *label;
};
template <typename T> struct View {
    T *data;
    int size;
    __device__ T &operator[](int i) const { return data[i]; }
};
struct Job {
    Signal signal;
    float *bias;
};
__global__ void amplify(Job job) {
    int i = threadIdx.x;
    job.signal.result[i] = job.signal.samples[i] * job.signal.gains[i] + job.bias[i];
}
__global__ void negate(View<float> view) { view[threadIdx.x] *= -1; }
int main() {
    const int n = 8;
    std::vector<float> samples(n, 2);
    float gains[n] = {1, 2, 3, 4, 5, 6, 7, 8};
    Job job;
    job.signal = {n, samples.data(), gains, nullptr, new char[4]};
    job.signal.result = (float *)malloc(n * sizeof(float));
    CHECK(cudaMalloc(&job.bias, n * sizeof(float)));
    CHECK(cudaMemset(job.bias, 0, n * sizeof(float)));
    amplify<<<1, n>>>(job);
    negate<<<1, n>>>(View<float>{&samples[0], n});
    CHECK(cudaDeviceSynchronize());
    return job.signal.result[7] != 16 || samples[7] != -2;
}
