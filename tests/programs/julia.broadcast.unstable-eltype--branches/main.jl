using CUDA, Test

function limiter(r)
    if r <= 0
        return 0
    elseif r < 1
        return r < 0.5f0 ? 2r : 1
    elseif r < 2
        return r
    else
        return 2.0
    end
end

function limited_slopes(u)
    du = u[2:end] .- u[1:end-1]
    r = du[1:end-1] ./ (du[2:end] .+ 1f-12)
    φ = limiter.(r)
    φ .* du[2:end]
end

u = cumsum(randn(Float32, 1024))
s = limited_slopes(CuArray(u))
@test Array(s) ≈ Float32.(limited_slopes(u))
