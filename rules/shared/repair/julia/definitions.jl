# The program's functions, launches and variables.

const FUNCTIONS = ("function", "method", "->", "do")

signature(definition::Node)::Node = is(definition, "do") ? definition[end-1] : bare_signature(definition[1])
body(definition::Node)::Node = definition[end]
function_name(definition::Node)::String = is(definition, "function", "method") ? callee(signature(definition)) : ""
owner(node::Node)::Union{Node,Nothing} =
    (outer = enclosing(node, FUNCTIONS...); is(outer, "do") && !holds(body(outer), node) && !holds(signature(outer), node) ? owner(outer) : outer)

function parameters(definition::Node)::Vector{Node}
    head = signature(definition)
    all = is(head, "call") ? head.children[2:end] : is(head, "tuple") ? head.children : Node[head]
    return filter(parameter -> !is(parameter, "parameters"), all)
end

"The variable that a parameter, a field or the left side of an assignment declares."
declared_name(node::Node)::String =
    is(node, "Identifier") ? text(node) :
    is(node, "=", "...", "const", "<:") || (is(node, "::") && length(node.children) == 2) ? declared_name(node[1]) :
    is(node, "macrocall", "doc") ? declared_name(node[end]) : ""

"Its type annotation, or nothing."
annotation(node::Node)::Union{Node,Nothing} = is(node, "::") ? node[end] : is(node, "=", "const") ? annotation(node[1]) : is(node, "doc") ? annotation(node[end]) : nothing

methods_named(problem::Problem, name::AbstractString)::Vector{Node} =
    isempty(name) ? Node[] : filter(definition -> function_name(definition) == name, find(problem, "function", "method"))

"Whether it is a KernelAbstractions kernel."
function is_portable_kernel(definition::Node)::Bool
    outer = definition.parent
    while is(outer, "macrocall")
        callee(outer) == "kernel" && return true
        outer = outer.parent
    end
    return false
end

"The definitions that an expression in call position may stand for."
function targets(problem::Problem, node::Node, depth::Int = 0)::Vector{Node}
    is(node, FUNCTIONS...) && return [node]
    depth > 4 && return Node[]
    is(node, "let", "block") && !isempty(node.children) && return targets(problem, node[end], depth + 1)
    is(node, "macrocall") && callee(node) == "cuda" && is(node[end], "call") && return targets(problem, node[end][1], depth + 1)
    is(node, "call") && return filter(is_portable_kernel, methods_named(problem, callee(node)))
    named = methods_named(problem, name_of(node))
    return isempty(named) && is(node, "Identifier") ? gather(value -> targets(problem, value, depth + 1), values_of(problem, node)) : named
end

cuda_macros(problem::Problem)::Vector{Node} = filter(node -> callee(node) == "cuda" && is(node[end], "call"), find(problem, "macrocall"))

"The calls that start a kernel: under `@cuda`, of what `@cuda launch=false` made, or of a KernelAbstractions kernel."
function launches(problem::Problem)::Vector{Node}
    direct = Node[node[end] for node in cuda_macros(problem)]
    indirect = filter(find(problem, "call")) do call
        is(call[1], "call") ? !isempty(targets(problem, call[1])) :
        is(call[1], "Identifier") && any(value -> callee(value) == "cuda" || (is(value, "call") && !isempty(targets(problem, value))),
                                         Node[set[2] for set in assignments(problem, call[1]) if is(set, "=")])
    end
    return [direct; indirect]
end

kernels(problem::Problem)::Vector{Node} = unique(gather(call -> targets(problem, call[1]), launches(problem)))

"The kernels that the error names, or all if it names none."
failed_kernels(problem::Problem)::Vector{Node} = preferring(kernel -> names_word(message(problem), function_name(kernel)), kernels(problem))

const MAPPERS = ("map", "map!", "broadcast", "broadcast!", "mapreduce", "reduce", "sum", "prod", "maximum", "minimum", "any", "all", "count", "findall", "accumulate", "foreachindex")

"The functions that may be compiled for the GPU: kernels, what is broadcast or mapped, and all that those call."
function device_functions(problem::Problem)::Vector{Node}
    found = kernels(problem)
    for call in find(problem, "dotcall", "call")
        given = is(call, "dotcall") ? call.children[1:1] : callee(call) in MAPPERS ? first(arguments(call), 2) : Node[]
        append!(found, gather(node -> targets(problem, node), given))
        callee(call) in MAPPERS && append!(found, filter(node -> is(node, "do"), Node[call.parent, call[end]]))
    end
    for call in find(problem, "macrocall")
        callee(call) in (".", "__dot__") && append!(found, gather(inner -> targets(problem, inner[1]), find(call, "call")))
    end
    for call in launches(problem), argument in arguments(call)
        append!(found, targets(problem, argument))
    end
    append!(found, filter(method -> is(signature(method), "call") && is(signature(method)[1], "::") && is_traced(problem, body(method)), find(problem, "function", "method")))
    return with_callees(problem, found)
end

"These functions and all that they call."
function with_callees(problem::Problem, definitions::Vector{Node})::Vector{Node}
    found = unique(definitions)
    for definition in found, call in find(body(definition), "call", "dotcall")
        append!(found, setdiff(targets(problem, call[1]), found))
    end
    return found
end

"Those of them that the error passes through, or all if it shows none."
failed_functions(problem::Problem)::Vector{Node} =
    preferring(definition -> any(node -> is_traced(problem, node), find(body(definition), "Identifier")), device_functions(problem))

is_assignment(node::Node)::Bool =
    is(node, "op=") ? !is_broadcast_assignment(node) :
    is(node, "=") && !is(node.parent, "call", "dotcall", "parameters", "tuple") && !(is(node.parent, "macrocall") && callee(node.parent) in ("cuda", ".", "__dot__")) &&
    !is(node.parent.parent, "struct")
operator(node::Node)::String = strip(between(node, node[1].to + 1, node[2].from - 1), [' ', '\t', '\r', '\n', '(', ')'])
is_broadcast_assignment(node::Node)::Bool = is(node, "op=") && startswith(operator(node), '.')
assigned_names(set::Node)::Vector{String} = is(set[1], "tuple") ? String[declared_name(part) for part in find(set[1], "Identifier")] : [declared_name(set[1])]

"The names that a part of a signature brings into being: not its types, nor what its defaults mention."
bound_names(node::Node)::Vector{String} =
    is(node, "Identifier") ? [text(node)] :
    is(node, "::") ? gather(bound_names, node.children[1:end-1]) :
    is(node, "=", "<:") ? bound_names(node[1]) :
    is(node, "call", "macrocall") && !is(node[1], "::") ? gather(bound_names, node.children[2:end]) : gather(bound_names, node.children)
has_parameter(definition::Node, name::AbstractString)::Bool = name in bound_names(is(definition, "do") ? signature(definition) : definition[1])

"The function whose local variable this is; nothing for a global."
function scope_of(use::Node)::Union{Node,Nothing}
    use.scope === missing && (use.scope = find_scope(use))
    return use.scope
end

function find_scope(use::Node)::Union{Node,Nothing}
    name, scope, found = text(use), owner(use), nothing
    while scope !== nothing
        has_parameter(scope, name) && return scope
        sets = filter(set -> is_assignment(set) && owner(set) === scope && name in assigned_names(set), find(body(scope), "=", "op="))
        any(set -> is(set.parent, "global"), sets) && return nothing
        isempty(sets) || (found = scope)
        scope = owner(scope)
    end
    return found
end

"The assignments to the variable that `use` names."
function assignments(problem::Problem, use::Node)::Vector{Node}
    name = text(use)
    sets = remembered(() -> filter(set -> name in assigned_names(set) && is_assignment(set), find(problem, "=", "op=")), problem, :sets, name)
    isempty(sets) && return Node[]
    scope = scope_of(use)
    return filter(set -> scope_of(first(node for node in find(set[1], "Identifier") if text(node) == name)) === scope, sets)
end

"Every mention of that variable."
function uses_of(problem::Problem, use::Node)::Vector{Node}
    name, scope = text(use), scope_of(use)
    return filter(other -> text(other) == name && is_variable(other) && scope_of(other) === scope, find(problem, "Identifier"))
end

"The variables that a function reads but does not own, one mention of each."
function free_variables(definition::Node)::Vector{Node}
    outside(use::Node)::Bool = (scope = scope_of(use); scope === nothing || !holds(definition, scope))
    return filter(outside, unique(text, variables(body(definition))))
end

"The calls of a function, the launches of a kernel included."
function calls_of(problem::Problem, definition::Node)::Vector{Node}
    name = function_name(definition)
    named = isempty(name) || is_portable_kernel(definition) ? Node[] :
            filter(call -> callee(call) == name && !is_definition_head(call), find(problem, "call", "dotcall"))
    is_portable_kernel(definition) && return filter(call -> definition in targets(problem, call[1]), launches(problem))
    compiled = String[text(call.parent.parent[1]) for call in named if callee(call.parent) == "cuda" && is(call.parent.parent, "=")]
    return [named; filter(call -> text(call[1]) in compiled, find(problem, "call"))]
end

"The expressions that a variable gets its value from: right sides, or for a parameter, the callers' arguments."
function values_of(problem::Problem, use::Node)::Vector{Node}
    name, values = text(use), Node[]
    for set in assignments(problem, use)
        is(set, "=") && !is(set.parent, "for", "generator", "cartesian_iterator", "iteration") || continue
        if !is(set[1], "tuple")
            push!(values, set[2])
        elseif is(set[1][1], "parameters")
            append!(values, any_field_values(problem, name))
        else
            sources = is(set[2], "call") ? gather(results, methods_named(problem, callee(set[2]))) : [set[2]]
            for given in sources
                is(given, "tuple") && length(given.children) == length(set[1].children) || continue
                append!(values, Node[given[i] for i in eachindex(set[1].children) if declared_name(set[1][i]) == name])
            end
        end
    end
    scope = scope_of(use)
    scope === nothing && return values
    declared = Node[parameters(scope); gather(part -> part.children, filter(part -> is(part, "parameters"), signature(scope).children))]
    position = findfirst(parameter -> declared_name(parameter) == name, declared)
    position === nothing && return values
    default = is(declared[position], "=") ? Node[declared[position][2]] : Node[]
    calls = preferring(call -> is_traced(problem, call), calls_of(problem, scope))
    for call in calls
        given = is(call.parent, "do") && is_first(call) ? Node[call.parent; arguments(call)] : is(call[end], "do") ? Node[call[end]; arguments(call)] : arguments(call)
        passed = position > length(parameters(scope)) ? keyword_values(call, name) : given[position:min(position, end)]
        append!(values, isempty(passed) ? default : passed)
    end
    return unique(isempty(calls) ? [values; default] : values)
end

"What a call passes by this keyword, as a list of at most one."
function keyword_values(call::Node, name::AbstractString)::Vector{Node}
    given = gather(part -> is(part, "parameters") ? part.children : is(part, "=") ? [part] : Node[], call.children)
    return Node[is(part, "=") ? part[2] : part for part in given if (is(part, "=") ? text(part[1]) : name_of(part)) == name]
end

"The expressions that a function returns."
function results(definition::Node)::Vector{Node}
    last = is(body(definition), "block") ? body(definition).children[max(end, 1):end] : [body(definition)]
    returned = Node[node[1] for node in find(body(definition), "return") if !isempty(node.children) && owner(node) === definition]
    return [returned; filter(node -> !is(node, "return"), last)]
end
