module TaxSim

export make_schedule, net_income

function make_schedule(brackets; allowance=0.0)
    lower = [b.from for b in brackets]
    rates = [b.rate for b in brackets]
    return function (gross)
        taxable = max(gross - allowance, 0.0)
        due = 0.0
        for b in 1:length(lower)
            upper = b == length(lower) ? Inf : lower[b+1]
            due += rates[b] * max(min(taxable, upper) - lower[b], 0.0)
        end
        return due
    end
end

net_income(gross, schedule; transfer=0.0) = gross .- schedule.(gross) .+ transfer

end

using .TaxSim
using CUDA, Random, Statistics, Printf

brackets = [(from=0.0, rate=0.20), (from=37_700.0, rate=0.40), (from=112_570.0, rate=0.45)]
baseline = make_schedule(brackets; allowance=12_570.0)

earnings = exp.(10.3 .+ 0.7 .* randn(MersenneTwister(44), 5000))
net = net_income(CuArray(earnings), baseline; transfer=600.0)
@printf "mean gross %.0f, mean net %.0f\n" mean(earnings) mean(net)

@assert Array(net) ≈ net_income(earnings, baseline; transfer=600.0)
