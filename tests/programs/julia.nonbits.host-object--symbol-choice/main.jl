using CUDA

include("friction.jl")

flows = collect(range(0.002, 0.08, length=500))

for correlation in (:haaland, :blasius)
    main_line = PipeSpec(0.2, 350.0, 4.5e-5, correlation)
    h = headloss_curve(main_line, flows)
    println(correlation, ": max head loss ", round(h[end], digits=2), " m")

    h_check = [headloss(main_line, q) for q in flows]
    if !(h ≈ h_check)
        error("GPU and CPU curves differ for $correlation")
    end
end
