"What the rules' `repair.jl` files are written with. See docs/repairs.md."
module GpuwhyRepair

include("syntax.jl")
include("problem.jl")
include("definitions.jl")
include("flow.jl")
include("structs.jl")
include("placement.jl")
include("operands.jl")
include("signatures.jl")
include("globals.jl")
include("indices.jl")
include("launches.jl")
include("loops.jl")
include("loop_kernels.jl")
include("closures.jl")
include("elementwise.jl")
include("static_sizes.jl")
include("numbers.jl")
include("device_code.jl")
include("labels.jl")
include("timers.jl")

for name in names(@__MODULE__; all = true)
    Base.isidentifier(name) && !(name in (:eval, :include)) && Core.eval(@__MODULE__, Expr(:export, name))
end

end
