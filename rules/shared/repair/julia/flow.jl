# Where an expression's arrays come from: the CPU or the GPU.

const DEVICE_MAKERS = ("CuArray", "CuVector", "CuMatrix", "cu", "adapt", "gpu", "allocate")
const HOST_MAKERS = ("zeros", "ones", "rand", "randn", "fill", "collect", "Array", "Vector", "Matrix", "trues", "falses",
                     "BitArray", "BitVector", "bitrand", "randperm", "shuffle", "diagm", "readdlm", "readlines", "split")
"Functions whose result is an array in the same memory as their arguments."
const CARRIERS = ("reshape", "view", "transpose", "adjoint", "vec", "copy", "deepcopy", "similar", "zero", "permutedims", "repeat",
                  "map", "vcat", "hcat", "cat", "reverse", "sort", "cumsum", "diff", "dropdims", "reinterpret", "convert", "findall",
                  "Diagonal", "Symmetric", "Ref", "inv", "*", "+", "-", "/", "\\", "'")
const LITERALS = ("vect", "vcat", "hcat", "typed_vcat", "typed_hcat", "comprehension", "typed_comprehension")

"`path` leads from a use to the expression that makes the array."
struct Origin
    on_device::Bool
    path::Vector{Node}
end

is_typed_literal(node::Node)::Bool = is(node, "ref") && occursin(r"^((U?Int|Float|ComplexF)\d*|Bool|Any|Real|Number|AbstractFloat)$", text(node[1]))
is_range(node::Node)::Bool = is(node, ":") || callee(node) in (":", "range", "LinRange", "axes", "eachindex")
is_slice(node::Node)::Bool = is(node, "ref") && !is_typed_literal(node) && any(is_range, node.children[2:end])
is_broadcast(node::Union{Node,Nothing})::Bool = is(node, "dotcall", ".infix", ".prefix")
is_dot_macro(node::Node)::Bool = is(node, "macrocall") && callee(node) in (".", "__dot__")
is_static_type(node::Node)::Bool = is(node, "curly") && occursin(r"^[SM](Vector|Matrix|Array)$", name_of(node))
is_device_maker(node::Node)::Bool =
    is(node, "call") && (callee(node) in DEVICE_MAKERS || (is(node[1], ".") && text(node[1][1]) in ("CUDA", "KernelAbstractions", "KA") && callee(node) in HOST_MAKERS))
is_host_maker(node::Node)::Bool =
    is(node, LITERALS...) || is_typed_literal(node) || (callee(node) == "|>" && is(node, "infix") && name_of(node[end]) in HOST_MAKERS) ||
    (is(node, "call") && callee(node) in HOST_MAKERS && !any(is_static_type, arguments(node)) && !(callee(node) in ("rand", "randn") && all(part -> occursin(r"^[A-Z]\w+\d$", text(part)), arguments(node))))

"The expressions that a field of a struct or named tuple was given."
function field_values(problem::Problem, holder::Node, field::String, depth::Int)::Vector{Node}
    depth > 8 && return Node[]
    named = Node[pair[2] for pair in find(holder, "=") if is(holder, "tuple", "call") && text(pair[1]) == field]
    isempty(named) || return named
    definition = is(holder, "call") ? struct_named(problem, callee(holder)) : nothing
    if definition !== nothing && length(arguments(holder)) == length(fields(definition))
        return Node[value for (value, declared) in zip(arguments(holder), fields(definition)) if declared_name(declared) == field]
    end
    if definition !== nothing && isempty(arguments(holder))
        defaults = Node[declared[2] for declared in fields(definition) if is(declared, "=") && declared_name(declared) == field]
        return [keyword_values(holder, field); defaults][1:min(end, 1)]
    end
    sources = is(holder, "Identifier") ? values_of(problem, holder) :
              is(holder, ".") ? field_values(problem, holder[1], text(holder[2]), depth + 1) :
              is(holder, "call") ? gather(results, methods_named(problem, callee(holder))) : Node[]
    found = gather(source -> field_values(problem, source, field, depth + 1), sources)
    return isempty(found) && depth == 0 ? any_field_values(problem, field) : found
end

"What the program gives a field of this name, wherever it makes a struct or sets the field."
function any_field_values(problem::Problem, field::String)::Vector{Node}
    found = Node[set[2] for set in find(problem, "=") if is(set[1], ".") && text(set[1][end]) == field]
    for definition in find(problem, "struct"), call in find(problem, "call")
        position = findfirst(declared -> declared_name(declared) == field, fields(definition))
        (position === nothing || is_definition_head(call)) && continue
        if callee(call) == "new" && holds(definition, call)
            append!(found, arguments(call)[position:min(position, end)])
        elseif callee(call) == struct_name(definition) && length(arguments(call)) in (0, length(fields(definition)))
            append!(found, field_values(problem, call, field, 8))
        end
    end
    return found
end

"The expressions whose arrays end up in this one."
contributors(problem::Problem, node::Node)::Vector{Node} = remembered(() -> find_contributors(problem, node), problem, :contributors, node)

function find_contributors(problem::Problem, node::Node)::Vector{Node}
    is(node, "Identifier") && return values_of(problem, node)
    is(node, ".") && length(node.children) == 2 && return field_values(problem, node[1], text(node[2]), 0)
    is(node, "tuple", "parameters", "...", "juxtapose") && return node.children
    is(node, "=", "macrocall", "let", "block") && return node.children[max(end, 1):end]
    is(node, "?") && return node.children[2:3]
    is_slice(node) && return node.children[1:1]
    is(node, "->", "do") && return free_variables(node)
    (is_broadcast(node) || callee(node) in CARRIERS) && return filter(part -> !is(part, "->"), arguments(node))
    is(node, "call") || return Node[]
    made = gather(results, methods_named(problem, callee(node)))
    return isempty(made) && struct_named(problem, callee(node)) !== nothing ? node.children[2:end] : made
end

const MAX_PATH = 16

"Whether anything that feeds this expression makes an array. Arithmetic on scalars has many paths, and none that does."
function may_be_array(problem::Problem, node::Node)::Bool
    return remembered(problem, :may_be_array, node) do
        found = Node[node]
        for part in found
            (is_device_maker(part) || is_host_maker(part) || is_broadcast(part) || callee(part) in ("|>", "map")) && return true
            append!(found, setdiff(contributors(problem, part), found))
        end
        return false
    end
end

function origins(problem::Problem, node::Node, path::Vector{Node} = Node[])::Vector{Origin}
    (node in path || length(path) > MAX_PATH || !may_be_array(problem, node)) && return Origin[]
    path = Node[path; node]
    is_device_maker(node) && return [Origin(true, path)]
    is(node, "infix") && callee(node) == "|>" && name_of(node[3]) in DEVICE_MAKERS && return [Origin(true, path)]
    is_host_maker(node) && return [Origin(false, path)]
    found = gather(source -> origins(problem, source, path), contributors(problem, node))
    # A broadcast over ranges makes an Array, unless it is fused into another.
    collects = (is_broadcast(node) && !is_broadcast(node.parent) && !is(node.parent, "op=")) || callee(node) == "map"
    return isempty(found) && collects && has_range(problem, node) ? [Origin(false, path)] : found
end

has_range(problem::Problem, node::Node)::Bool =
    any(inner -> is_range(inner) || (is_variable(inner) && any(is_range, values_of(problem, inner))), walk(node))
on_device(problem::Problem, node::Node)::Bool = any(origin -> origin.on_device, origins(problem, node))
host_origins(problem::Problem, node::Node)::Vector{Origin} = filter(origin -> !origin.on_device, origins(problem, node))

"The elements of an array literal, or the body of a comprehension."
elements(node::Node)::Vector{Node} =
    is(node, "vect") ? node.children : is(node, "comprehension") ? node[1].children[1:1] : callee(node) == "fill" ? first(arguments(node), 1) :
    callee(node) == "map" && is(node[2], "->") ? results(node[2]) : is(node, "call") && is(node.parent, "do") ? results(node.parent) : Node[]

"Whether the function around a node is called both with and without GPU arrays, as it is for a reference result."
function also_runs_on_host(problem::Problem, node::Node, depth::Int = 0)::Bool
    definition = owner(node)
    (definition === nothing || depth > 4) && return false
    calls = calls_of(problem, definition)
    sides = Bool[any(part -> on_device(problem, part), arguments(call)) for call in calls]
    return (any(sides) && !all(sides)) || any(call -> also_runs_on_host(problem, call, depth + 1), calls)
end
