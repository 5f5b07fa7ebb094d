using CUDA
to_kelvin(t, unit) = map(v -> unit == "C" ? v + 273.15 : (v + 459.67) / 1.8, t)
t = collect(0.0:10.0)
@assert Array(to_kelvin(CuArray(t), "C")) ≈ t .+ 273.15
@assert Array(to_kelvin(CuArray(t), "F")) ≈ to_kelvin(t, "F")
