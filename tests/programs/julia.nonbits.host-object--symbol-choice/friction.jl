const NU_WATER = 1.004e-6
const GRAVITY = 9.81

struct PipeSpec
    diameter::Float64
    len::Float64
    roughness::Float64
    correlation::Symbol
end

function darcy_factor(p::PipeSpec, Re)
    if Re < 2300
        64 / Re
    elseif p.correlation == :haaland
        1 / (1.8 * log10((p.roughness / p.diameter / 3.7)^1.11 + 6.9 / Re))^2
    else
        0.316 / Re^0.25
    end
end

function headloss(p::PipeSpec, q)
    v = q / (pi * p.diameter^2 / 4)
    darcy_factor(p, v * p.diameter / NU_WATER) * p.len / p.diameter * v^2 / (2 * GRAVITY)
end

function headloss_gpu!(h, p, q)
    id = threadIdx().x + blockDim().x * (blockIdx().x - 1)
    if id <= length(q)
        h[id] = headloss(p, q[id])
    end
    return
end

function headloss_curve(p, flows)
    q = CuArray(flows)
    h = similar(q)
    @cuda threads=128 blocks=cld(length(q), 128) headloss_gpu!(h, p, q)
    Array(h)
end
