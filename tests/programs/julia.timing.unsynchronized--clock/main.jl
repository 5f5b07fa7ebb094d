using CUDA, LinearAlgebra
function main(n)
    a = CUDA.ones(n, n)
    b = similar(a)
    CUDA.@sync mul!(b, a, a)
    began = time_ns()
    mul!(b, a, a)
    spent = (time_ns() - began) / 1e9
    teraflops = 2 * n^3 / spent / 1e12
    @assert teraflops < 1000
    @assert sum(b[1:1]) == n
end
main(16384)
