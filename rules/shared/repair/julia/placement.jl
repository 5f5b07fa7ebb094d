# Moving CPU arrays to the GPU, where they meet GPU arrays or kernels.

const MIXERS = ("*", "+", "-", "\\", "/", "mul!", "ldiv!", "axpy!", "axpby!", "dot", "⋅", "kron", "map", "map!", "mapreduce",
                "broadcast", "broadcast!", "vcat", "hcat", "cat", "sum!")

is_under_dots(node::Node)::Bool = (outer = enclosing(node, "macrocall"); outer !== nothing && callee(outer) in (".", "__dot__"))

"The operands of a fused broadcast, and what its functions capture."
function leaves(problem::Problem, node::Node; dotted::Bool = false)::Vector{Node}
    is(node, "op=") || (dotted && is(node, "=")) ? gather(part -> leaves(problem, part; dotted), node.children) :
    is_broadcast(node) || (dotted && is(node, "call", "infix", "prefix", "juxtapose")) ?
    [is(node, "dotcall") ? captures(problem, node[1]) : Node[]; gather(part -> leaves(problem, part; dotted), is(node, "juxtapose") ? node.children : arguments(node))] :
    [node]
end

captures(problem::Problem, node::Node)::Vector{Node} =
    filter(use -> scope_of(use) !== nothing, gather(free_variables, targets(problem, node)))

"Each operation that runs on the GPU, with its operands."
function operations(problem::Problem)::Vector{Pair{Node,Vector{Node}}}
    expand(parts::Vector{Node})::Vector{Node} = gather(part -> isempty(targets(problem, part)) ? [part] : captures(problem, part), parts)
    found = Pair{Node,Vector{Node}}[call => [captures(problem, call[1]); expand(arguments(call))] for call in launches(problem)]
    for node in find(problem, "dotcall", ".infix", "op=", "macrocall", "call", "infix")
        is_under_dots(node) && continue
        parts = is_broadcast_assignment(node) || (is_broadcast(node) && !is_broadcast(node.parent) && !is_broadcast_assignment(node.parent)) ? leaves(problem, node) :
                is(node, "macrocall") ? (callee(node) in (".", "__dot__") ? leaves(problem, node[end]; dotted = true) : Node[]) :
                is(node, "op=") ? node.children :
                is(node, "call", "infix") && callee(node) in MIXERS ? expand(Node[filter(part -> is(part, "do"), Node[node.parent, node[end]]); arguments(node)]) : Node[]
        length(parts) > 1 && !is_definition_head(node) && any(part -> on_device(problem, part), parts) && push!(found, node => parts)
    end
    return found
end

"Whether an operation may write to this operand, so that it must not be given a temporary copy."
function is_written(problem::Problem, operation::Node, part::Node)::Bool
    is(operation, "op=") && return holds(operation[1], part)
    is(operation, "macrocall") && return is(operation[end], "=", "op=") && holds(operation[end][1], part)
    is(operation, "call") || return false
    position = findfirst(==(part), arguments(operation))
    position === nothing && return true
    definitions = targets(problem, operation[1])
    isempty(definitions) && return endswith(callee(operation), '!') && position == (startswith(callee(operation), "axp") ? length(arguments(operation)) : callee(operation) in MAPPERS ? 2 : 1)
    return any(definitions) do definition
        position > length(parameters(definition)) && return true
        name = declared_name(parameters(definition)[position])
        any(set -> is(set[1], "ref") && mentions(set[1][1], name), find(definition, "=", "op=")) ||
            any(call -> endswith(callee(call), '!') && mentions(call, name), find(body(definition), "call"))
    end
end

"The structs that carry an array along its path."
function holders(problem::Problem, origin::Origin)::Vector{Node}
    built(call::Node)::Union{Node,Nothing} = callee(call) == "new" ? enclosing(call, "struct") : struct_named(problem, callee(call))
    made = Union{Node,Nothing}[built(node.parent) for node in origin.path if is(node.parent, "call")]
    return unique(Node[definition for definition in made if definition !== nothing])
end

"`{Float32}` where a struct's constructor would have converted this array to that, which a parameterised one does not."
function converted_elements(problem::Problem, node::Node)::String
    definition = is(node.parent, "call") ? struct_named(problem, callee(node.parent)) : nothing
    position = definition === nothing ? nothing : findfirst(==(node), arguments(node.parent))
    position !== nothing && length(arguments(node.parent)) == length(fields(definition)) || return ""
    type = annotation(fields(definition)[position])
    element = type === nothing ? nothing : match(r"^(?:Cu)?(?:Array|Vector|Matrix)\{(Float\d+|U?Int\d+)", text(unaliased(problem, type)))
    element === nothing && return ""
    made = text(resolved(problem, node))
    evident = occursin(element[1], made) || (element[1] == "Float32" ? occursin(r"\df-?\d", made) : endswith(element[1], "64") && !is(node, LITERALS...))
    return evident ? "" : "{$(element[1])}"
end

function move(problem::Problem, node::Node)::Vector{Edit}
    opening = cuda_name(problem, node, "CuArray") * converted_elements(problem, node) * "("
    return [require_package(problem, node, "CUDA"); wrap(node, (is_under_dots(node) ? "\$" : "") * opening)]
end

"Moves an operand only when another is on the GPU, for code that also runs on the CPU."
function follow(problem::Problem, node::Node, others::Vector{Node})::Vector{Edit}
    leaders = filter(other -> other !== node && is(other, "Identifier", ".") && on_device(problem, other), others)
    isempty(leaders) && return move(problem, node)
    choice = "($(text(leaders[1])) isa $(cuda_name(problem, node, "AnyCuArray")) ? $(cuda_name(problem, node, "CuArray")) : identity)"
    return [require_package(problem, node, "CUDA"); wrap(node, (is_under_dots(node) ? "\$" : "") * choice * "(")]
end

"The whole of what is assigned or passed, where an array is made: `a .* 2` for the `a` in `w = a .* 2`."
function creation(origin::Origin)::Node
    node = last(origin.path)
    length(origin.path) > 1 || return node
    while node.parent in origin.path[2:end] && (is_broadcast(node.parent) || callee(node.parent) in CARRIERS || is(node.parent, "juxtapose")) && callee(node.parent) != "Ref"
        node = node.parent
    end
    return node
end

"Whether the array only comes through a call that is meant for the CPU, beside one for the GPU. Moving it would spoil a check."
function is_reference(problem::Problem, origin::Origin)::Bool
    return any(zip(origin.path, origin.path[2:end])) do (use, given)
        is_variable(use) && is(given.parent, "call") && on_device(problem, use) && !any(part -> on_device(problem, part), arguments(given.parent))
    end
end

"The line that julia.nonbits.host-array reads."
host_array_finding(name::String)::String = "A run showed that the CPU array $(strip(listed([name]), '`')) is passed to a kernel."

"Candidates that move the failing operation's CPU arrays: where they are made, passed or used."
function move_to_device(problem::Problem; among::Union{Vector{Node},Nothing} = nothing)::Vector
    mixed = filter(pair -> any(part -> !isempty(host_origins(problem, part)), pair[2]), operations(problem))
    among === nothing || filter!(pair -> pair[1] in among, mixed)
    made, passed, used, names = Edit[], Edit[], Edit[], String[]
    copyable, shared, captured = true, false, Dict{Node,Vector{String}}()
    for (operation, parts) in preferring(pair -> is_traced(problem, pair[1]), mixed), part in parts, origin in host_origins(problem, part)
        (any(element -> on_device(problem, element), elements(last(origin.path))) || is_reference(problem, origin)) && continue
        carriers = holders(problem, origin)
        # An operand that is itself a mixed operation is mended as one.
        isempty(carriers) && any(pair -> pair[1] === part, mixed) && continue
        members = filter(node -> is(node.parent, "=") ? is(node.parent.parent, "tuple") : is(node.parent, "tuple") && node.parent in origin.path && !is(node, "=", "parameters"), origin.path[2:end])
        direct = (isempty(carriers) && isempty(members)) || is(part, ".")
        push!(names, text(direct ? part : isempty(carriers) ? last(members) : origin.path[findlast(node -> !isempty(holders(problem, Origin(false, [node]))), origin.path)]))
        travels(definition::Node)::Bool = any(node -> is(node, "call") && callee(node) in (struct_name(definition), "new"), origin.path)
        # A struct that stays on the CPU only has to be able to hold a GPU array.
        adapted = gather(definition -> (travels(definition) ? make_adaptable : loosen_array_fields)(problem, definition), carriers)
        append!(made, [move(problem, creation(origin)); adapted])
        closure = owner(part) !== owner(operation) && is(owner(part), "->", "do") ? owner(part) : nothing
        if closure === nothing
            copyable &= direct && !is_written(problem, operation, part) && holds(operation, part) && owner(part) === owner(operation)
            append!(used, also_runs_on_host(problem, operation) ? follow(problem, part, parts) : move(problem, part))
            shared |= also_runs_on_host(problem, operation)
        else
            copyable &= direct && !any(set -> is(set[1], "ref") && mentions(set[1][1], text(part)), find(closure, "=", "op="))
            push!(get!(Vector{String}, captured, closure), "$(text(part)) = $(cuda_name(problem, part, "CuArray"))($(text(part)))")
        end
        handed = filter(node -> is(node.parent, "call") && !(callee(node.parent) in CARRIERS) && !is_first(node), origin.path[2:end])
        handed = isempty(members) ? handed : members
        isempty(handed) || is_written(problem, operation, part) || append!(passed, [move(problem, last(handed)); adapted])
        # The CPU array may also serve to check the result.
        shared |= any(node -> is_variable(node) && length(uses_of(problem, node)) > 2, origin.path)
    end
    for (closure, bindings) in captured
        append!(used, with_bindings(is(closure, "do") && is(closure.parent, "call") ? closure.parent : closure, join(unique(bindings), ", ")))
    end
    moved = listed(names)
    finding = among === nothing || isempty(names) ? "" : host_array_finding(names[1])
    where_made = candidate(problem, "Create $moved on the GPU", made; finding)
    where_passed = candidate(problem, "Pass $moved as a GPU array", passed; finding)
    where_used = copyable ? candidate(problem, "Copy $moved to the GPU where it is used", used; finding) : nothing
    return shared ? Any[where_passed, where_used, where_made] : Any[where_made, where_passed, where_used]
end

"A tuple is converted for the GPU element by element, which a Vector is not."
function tuples_for_vectors(problem::Problem)::Vector
    made, used, names = Edit[], Edit[], String[]
    for (operation, parts) in operations(problem), part in parts, origin in host_origins(problem, part)
        source = last(origin.path)
        filled = is_variable(part) && any(use -> callee(use.parent) == "push!", uses_of(problem, part))
        filled || any(element -> on_device(problem, element), elements(source)) || continue
        push!(names, text(part))
        holds(operation, part) && isempty(holders(problem, origin)) && append!(used, wrap(part, "Tuple("))
        filled || append!(made, [as_tuple(source); gather(definition -> make_adaptable(problem, definition), holders(problem, origin))])
    end
    for (operation, parts) in operations(problem), part in parts
        value = resolved(problem, part)
        mapped = callee(value) == "map" ? arguments(value)[1] : is(value, "dotcall") ? value[1] : nothing
        mapped !== nothing && (name_of(mapped) in DEVICE_MAKERS || any(result -> on_device(problem, result), gather(results, targets(problem, mapped)))) || continue
        push!(names, text(part))
        append!(made, wrap(value, "Tuple("))
        owner(part) === owner(operation) && append!(used, wrap(part, "Tuple("))
    end
    return Any[candidate(problem, "Make $(listed(names)) a tuple", made), candidate(problem, "Pass $(listed(names)) as a tuple", used)]
end

rebracket(node::Node, opening::String, closing::String)::Vector{Edit} =
    [Edit(node.file, node.from, is(node, "ref") ? node[1].to + 1 : node.from, opening), Edit(node.file, node.to, node.to, closing)]

as_tuple(node::Node)::Vector{Edit} =
    is(node, "vect") ? rebracket(node, "(", length(node.children) == 1 ? ",)" : ")") :
    is(node, "comprehension") ? rebracket(node, "Tuple(", ")") : wrap(node, "Tuple(")
