# Which operands of a broadcast are CPU arrays, by the types in the error, where the source does not show it.

type_name(type)::String = Meta.isexpr(type, :curly) ? type_name(type.args[1]) : String(last(split(string(type), '.')))
holds_host_array(type)::Bool =
    type_name(type) in ("Array", "Vector", "Matrix", "BitArray", "BitVector", "BitMatrix") ||
    (Meta.isexpr(type, :curly) && any(holds_host_array, type.args[2:end]))

"For each operand of a `Broadcasted` type, whether it is a CPU array."
function host_operands(type)::Vector{Bool}
    type_name(type) == "Broadcasted" && Meta.isexpr(type, :curly, 5) || return [type_name(type) == "Extruded" && holds_host_array(type)]
    given = type.args[5].args[2:end]
    # `x .^ 2` is a call of `literal_pow`, with `^` as a first operand.
    return gather(host_operands, occursin("literal_pow", string(type.args[4])) ? given[2:end] : given)
end

function written_operands(node::Node, dotted::Bool)::Vector{Node}
    fused = is_broadcast(node) || (dotted && is(node, "call", "infix", "prefix", "juxtapose"))
    return fused ? gather(part -> written_operands(part, dotted), is(node, "juxtapose") ? node.children : arguments(node)) : [node]
end

"The operands of the broadcast that `node` is the whole of, or none."
function broadcast_operands(node::Node)::Vector{Node}
    dotted = is_dot_macro(node)
    root = dotted ? node[end] : node
    if is_broadcast_assignment(root) || (dotted && is(root, "=", "op="))
        return [operator(root) in ("=", ".=") ? Node[] : [root[1]]; written_operands(root[2], dotted)]
    end
    whole = dotted || (is_broadcast(node) && !is_broadcast(node.parent) && !is_broadcast_assignment(node.parent))
    return whole ? written_operands(root, dotted) : Node[]
end

function copy_blamed_operands(problem::Problem)::Union{Candidate,Nothing}
    said = match(r"is of type ((?:\w+\.)*Broadcasted\{.*\}), which", message(problem))
    said === nothing && return nothing
    on_host = host_operands(Meta.parse(said[1]; raise = false))
    lists = map(broadcast_operands, filter(node -> is_traced(problem, node), find(problem, "dotcall", ".infix", ".prefix", "op=", "macrocall")))
    fitting = filter(parts -> length(parts) == length(on_host) && all(part -> !is(part, "Integer", "Float"), parts[on_host]), lists)
    # The innermost frame is printed first.
    frame(parts::Vector{Node})::Int = first(something(findfirst("$(basename(parts[1].file)):$(line_at(parts[1], statement(parts[1]).from))", problem.output), typemax(Int)))
    chosen = isempty(fitting) ? Node[] : argmin(frame, fitting)[on_host]
    any(part -> is(part.parent, "op=") && is_first(part), chosen) && return nothing
    return candidate(problem, "Copy $(listed(map(text, chosen))) to the GPU where it is used", gather(part -> move(problem, part), chosen))
end

"The same for a field that the error blames, whatever made its array."
function copy_blamed_fields(problem::Problem)::Union{Candidate,Nothing}
    blamed = unique(String[found[1] for found in eachmatch(r"\.([^\s.]+) is of type (?:Array|Vector|Matrix|BitVector|BitMatrix)\b", message(problem))])
    named = Node[pair[2] for pair in find(problem, "=") if is(pair.parent, "tuple") && text(pair[1]) in blamed]
    values = filter(value -> !on_device(problem, value), Node[gather(field -> any_field_values(problem, field), blamed); named])
    adapted = gather(definition -> make_adaptable(problem, definition), filter(definition -> may_hold_arrays(problem, definition), failed_structs(problem)))
    return candidate(problem, "Put $(listed(map(text, values))) on the GPU", isempty(values) ? Edit[] : [gather(value -> move(problem, value), values); adapted])
end

"A closure that was made elsewhere may serve the CPU too, so its arrays are copied where the GPU gets it."
function adapt_blamed_closures(problem::Problem)::Union{Candidate,Nothing}
    occursin(r"is of type \S*var\"#[^\n]*\n[ │]*\.\S+ is of type (Array|Vector|Matrix|BitVector|BitMatrix)\b", message(problem)) || return nothing
    edits, names, started = Edit[], String[], launches(problem)
    for call in filter(call -> is_traced(problem, call) && !is_definition_head(call), find(problem, "dotcall", "call"))
        given = is(call, "dotcall") ? call.children[1:1] : callee(call) in MAPPERS ? first(arguments(call), 1) : call in started ? arguments(call) : Node[]
        for part in filter(part -> is_closure(problem, part), given)
            moved = "$(adapt_module(problem, part)).adapt($(cuda_name(problem, part, "CuArray")), $(text(part)))"
            leaders = filter(other -> is(other, "Identifier", ".") && on_device(problem, other), arguments(call))
            shared = !(call in started) && !isempty(leaders) && also_runs_on_host(problem, call)
            append!(edits, require_package(problem, part, "CUDA"))
            append!(edits, rewrite(part, shared ? "($(text(leaders[1])) isa $(cuda_name(problem, part, "AnyCuArray")) ? $moved : $(text(part)))" : moved))
            push!(names, text(part))
        end
    end
    return candidate(problem, "Copy the arrays that $(listed(names)) holds to the GPU", edits)
end

"Whether an expression is a closure that only reads what it captured."
function is_closure(problem::Problem, node::Node, depth::Int = 0)::Bool
    is(node, FUNCTIONS...) && return !any(set -> is(set[1], "ref") || is_broadcast_assignment(set), find(body(node), "=", "op="))
    inner = is_variable(node) ? filter(method -> owner(method) !== nothing, methods_named(problem, text(node))) : Node[]
    return depth < 8 && any(source -> is_closure(problem, source, depth + 1), Node[inner; is(node, "Identifier", ".", "call", "let", "block") ? contributors(problem, node) : Node[]])
end
