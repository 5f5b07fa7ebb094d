using CUDA
function polynomial(coefficients)
    function evaluate(x)
        total = zero(x)
        for k in length(coefficients):-1:1
            total = total * x + coefficients[k]
        end
        return total
    end
    return evaluate
end
function tabulate!(y, f)
    i = threadIdx().x
    y[i] = f(i / 4)
    return
end
p = polynomial([1.0, -2.0, 0.5])
y = CUDA.zeros(Float64, 8)
@cuda threads=8 tabulate!(y, p)
@assert Array(y) ≈ p.((1:8) ./ 4)
