using CUDA
penalty(r, norm, scale) = scale * (norm === :l1 ? abs(r) : r^2)
loss(residuals, norm::Symbol) = sum(penalty.(residuals, norm, 0.5f0))
r = randn(Float32, 100)
@assert loss(CuArray(r), :l1) ≈ loss(r, :l1)
@assert loss(CuArray(r), :l2) ≈ loss(r, :l2)
