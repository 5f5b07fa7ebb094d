using CUDA
function energy(x)
    masses = Float32[1, 2, 3, 4]
    return sum(masses .* x .^ 2) / 2
end
v = rand(Float32, 4)
@assert energy(CuArray(v)) ≈ energy(v)
