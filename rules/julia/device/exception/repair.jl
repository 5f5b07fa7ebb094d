"""
`julia -g2` would precompile every package again. GPUCompiler reads the debug level each time that it compiles, so
this raises it at the first kernel, when the packages are loaded.
"""
const TRACE_KERNELS = join([
    "push!(Base.package_callbacks, id -> id.name == \"GPUCompiler\" && let hook = Base.root_module(id).compile_hook",
    "level = cglobal(:jl_options, Int8) + fieldoffset(Base.JLOptions, Base.fieldindex(Base.JLOptions, :debug_level))",
    "hook[] = job -> (hook[] = nothing; unsafe_store!(level, 2)) end)",
    "@eval Base PROGRAM_FILE = popfirst!(ARGS)",
    "include(PROGRAM_FILE)"], "; ")

function repair(problem::Problem)::Vector
    locate = Candidate(; summary = "Find the line at debug level 2", flags = strip("$(problem.flags) -e '$TRACE_KERNELS' --"), experiment = true)
    occursin("InexactError", problem.output) && return Any[round_conversions(problem); locate]
    occursin(r"BoundsError|Out-of-bounds|exception was thrown", problem.output) || return [locate]
    # Up to Julia 1.10, a kernel that is given an Array compiles, and reads nonsense.
    strays = Any[move_to_device(problem; among = launches(problem)); pass_host_globals(problem)]
    # A release that says which thread failed also names a bounds error, but not a float that is no integer.
    unnamed = occursin("exception was thrown during kernel execution on thread", problem.output)
    return Any[strays; unnamed ? round_conversions(problem) : Any[]; fix_bounds(problem); locate]
end
