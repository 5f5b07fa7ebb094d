using CUDA
Base.@kwdef struct Window
    shape::String = "hann"
    gain::Float32 = 2
end
function weight(w::Window, t)
    (; shape, gain) = w
    return shape in ("hann", "hanning") ? gain * sinpi(t)^2 : gain
end
function apply!(y, w)
    i = threadIdx().x
    y[i] = weight(w, i / 8f0)
    return
end
y = CUDA.zeros(8)
for w in (Window(), Window(shape = "flat"))
    @cuda threads=8 apply!(y, w)
    @assert isapprox(Array(y), [weight(w, i / 8f0) for i in 1:8]; atol = 1f-5)
end
