using CUDA
function activate(x, mode)
    return map(x) do v
        mode == :relu ? max(v, 0f0) : tanh(v)
    end
end
x = randn(Float32, 64)
for mode in (:relu, :tanh)
    @assert Array(activate(CuArray(x), mode)) ≈ activate(x, mode)
end
