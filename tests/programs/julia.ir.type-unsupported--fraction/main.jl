using CUDA
const DUTY = 1//4
pulse(t) = 0 <= t < DUTY ? 1f0 : 0f0
t = Float32.(0:0.125:1)
@assert Array(pulse.(CuArray(t))) == pulse.(t)
