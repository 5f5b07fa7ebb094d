using CUDA
using Random

const SOFTENING = 0.05f0

function gravity!(acc, pos, mass, N)
    i = (blockIdx().x - 1) * blockDim().x + threadIdx().x
    if i <= N
        a = zeros(Float32, 3)
        for j = 1:N
            dx = pos[1, j] - pos[1, i]
            dy = pos[2, j] - pos[2, i]
            dz = pos[3, j] - pos[3, i]
            r2 = dx * dx + dy * dy + dz * dz + SOFTENING^2
            f = mass[j] / (r2 * sqrt(r2))
            a[1] += f * dx
            a[2] += f * dy
            a[3] += f * dz
        end
        for k = 1:3
            acc[k, i] = a[k]
        end
    end
    return
end

function gravity_cpu(pos, mass)
    acc = zeros(size(pos))
    for i in axes(pos, 2), j in axes(pos, 2)
        d = pos[:, j] - pos[:, i]
        acc[:, i] += mass[j] * d / (sum(abs2, d) + SOFTENING^2)^1.5
    end
    return acc
end

Random.seed!(13)
N = 200
pos = randn(Float32, 3, N)
mass = rand(Float32, N) ./ N

acc = CUDA.zeros(Float32, 3, N)
@cuda threads=64 blocks=cld(N, 64) gravity!(acc, cu(pos), cu(mass), N)

@assert isapprox(Array(acc), gravity_cpu(pos, mass), rtol=1e-4)
