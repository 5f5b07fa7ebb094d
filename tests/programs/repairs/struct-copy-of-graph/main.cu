#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <utility>
#include <vector>

#define TRY(stmt) { cudaError_t s = stmt; if (s != cudaSuccess) { \
	fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(s)); exit(1); } }

float damping = 0.85f;

struct Graph {
	int pages;
	int *rowStart;
	int *source;
	int *outDegree;
};

template <typename T> T *upload(const std::vector<T> &v) {
	T *p;
	TRY(cudaMalloc(&p, v.size() * sizeof(T)));
	TRY(cudaMemcpy(p, v.data(), v.size() * sizeof(T), cudaMemcpyHostToDevice));
	return p;
}

__global__ void pull(Graph g, const float *rank, float *next) {
	int v = blockIdx.x * blockDim.x + threadIdx.x;
	if (v >= g.pages) return;
	float in = 0;
	for (int e = g.rowStart[v]; e < g.rowStart[v + 1]; e++)
		in += rank[g.source[e]] / g.outDegree[g.source[e]];
	next[v] = (1 - damping) / g.pages + damping * in;
}

std::vector<float> rankOnCpu(const Graph &g, int rounds) {
	std::vector<float> rank(g.pages, 1.0f / g.pages), next(g.pages);
	while (rounds--) {
		for (int v = 0; v < g.pages; v++) {
			float in = 0;
			for (int e = g.rowStart[v]; e < g.rowStart[v + 1]; e++)
				in += rank[g.source[e]] / g.outDegree[g.source[e]];
			next[v] = (1 - damping) / g.pages + damping * in;
		}
		rank.swap(next);
	}
	return rank;
}

int main() {
	const int pages = 2000, rounds = 25;
	std::vector<int> rowStart{0}, source, outDegree(pages);
	for (int v = 0; v < pages; v++) {
		for (int k = 0; k <= v % 6; k++) {
			source.push_back((v + 1 + k * k * 37) % pages);
			outDegree[source.back()]++;
		}
		rowStart.push_back(source.size());
	}
	Graph web{pages, rowStart.data(), source.data(), outDegree.data()};

	Graph devWeb = web;
	devWeb.rowStart = upload(rowStart);
	devWeb.source = upload(source);
	std::vector<float> rank(pages, 1.0f / pages);
	float *cur = upload(rank), *next = upload(rank);
	for (int it = 0; it < rounds; it++) {
		pull<<<(pages + 255) / 256, 256>>>(devWeb, cur, next);
		TRY(cudaGetLastError());
		std::swap(cur, next);
	}
	TRY(cudaDeviceSynchronize());
	TRY(cudaMemcpy(rank.data(), cur, pages * sizeof(float), cudaMemcpyDeviceToHost));

	std::vector<float> expect = rankOnCpu(web, rounds);
	double l1 = 0;
	for (int v = 0; v < pages; v++) l1 += fabs(rank[v] - expect[v]);
	printf("L1 difference %g\n", l1);
	return l1 < 1e-4 ? 0 : 1;
}
