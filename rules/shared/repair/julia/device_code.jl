# What GPU code cannot do: allocate arrays, and build or print strings.

"Static arrays come from StaticArrays.jl, which a project may not have yet."
function with_static_arrays(problem::Problem, summary::String, nodes::Vector{Node}, edits::AbstractVector)::Union{Candidate,Nothing}
    isempty(edits) && return nothing
    needed = gather(node -> require_package(problem, node, "StaticArrays", "using StaticArrays"), nodes)
    return candidate(problem, summary * (isempty(needed) ? "" : ", from the package StaticArrays"), [needed; edits])
end

has_static_arrays(problem::Problem)::Bool = any(line -> names_word(text(line), "StaticArrays"), find(problem, "using"))

is_mutated(problem::Problem, value::Node)::Bool =
    is(value.parent, "=") && is(value.parent[1], "Identifier") &&
    any(use -> is(use.parent, "ref") && is_first(use.parent) && is(use.parent.parent, "=", "op="), uses_of(problem, value.parent[1]))

"An array literal or a `zeros` of fixed size, as a static array."
function as_static_array(problem::Problem, node::Node)::Vector{Edit}
    prefix = is_mutated(problem, node) ? "M" : "S"
    length(node.children) == is(node, "ref") && return Edit[]  # an empty array is there to grow
    is(node, "vect") && return rebracket(node, "$(prefix)Vector(", ")")
    is_typed_literal(node) && return rebracket(node, "$(prefix)Vector{$(length(node.children) - 1),$(text(node[1]))}(", ")")
    if is(node, "call") && is(node[1], "curly") && length(arguments(node)) > 1
        return rewrite(node, "MArray{Tuple{$(join(map(text, arguments(node)[2:end]), ","))},$(text(node[1][2]))}(undef)")
    end
    if callee(node) in ("zeros", "ones")
        typed = occursin(r"^([A-Z]\w+\d|Int|T|eltype\(.*\))$", text(arguments(node)[1]))
        sizes, type = map(text, arguments(node)[1+typed:end]), typed ? text(arguments(node)[1]) : "Float64"
        shape = length(sizes) == 1 ? "$(prefix)Vector{$(sizes[1]),$type}" : "$(prefix)Array{Tuple{$(join(sizes, ","))},$type}"
        return rewrite(node, "$(callee(node))($shape)")
    end
    return is(node, "vcat", "hcat", "comprehension") ? wrap(node, "@$(prefix)Array(") : Edit[]
end

as_view(slice::Node)::Vector{Edit} = wrap(slice, "@view(")

"Whether a slice is kept as a copy while it, or its array, changes. A view would see both."
function must_be_a_copy(problem::Problem, slice::Node)::Bool
    is(slice.parent, "=") && is_variable(slice.parent[1]) && owner(slice) !== nothing || return false
    uses = uses_of(problem, slice.parent[1])
    changes(node::Node)::Vector{Node} = is(node, "call") ? (endswith(callee(node), '!') ? arguments(node) : Node[]) : is(node[1], "ref") ? node[1].children[1:1] : is_broadcast_assignment(node) ? node.children[1:1] : Node[]
    return any(find(owner(slice), "=", "op=", "call")) do node
        node.from > slice.to && any(part -> text(part) == text(uses[1]) || (text(part) == text(slice[1]) && node.to < statement(last(uses)).from), changes(node))
    end
end

"GPU code can index a view, sum it and hand it on, but not broadcast over it or copy it."
function suits_a_view(problem::Problem, node::Node)::Bool
    outer = node.parent
    is(outer, "=") && is_variable(outer[1]) && return is_first(node) || all(use -> use === outer[1] || !is(use.parent, "=") && suits_a_view(problem, use), uses_of(problem, outer[1]))
    return is(outer, "ref") || (is(outer, "call") && (callee(outer) in ("sum", "length") || !isempty(methods_named(problem, callee(outer)))))
end

"A sum or product of a comprehension, as one of a generator, which needs no array."
function as_generator(call::Node)::Vector{Edit}
    callee(call) in ("sum", "prod") && length(call.children) == 2 && is(call[2], "comprehension") && !isempty(find(call[2], "ref")) || return Edit[]
    return rebracket(call[2], "", "; init = $(FIRST_VALUES[callee(call)])(eltype($(text(find(call[2], "ref")[1][1]))))")
end

function fix_allocations(problem::Problem)::Vector
    code = Node[body(definition) for definition in failed_functions(problem)]
    made = filter(is_host_maker, find(code, LITERALS..., "ref", "call"))
    made = filter(node -> !(callee(node) in ("rand", "randn")) && !is(node.parent, "macrocall"), made)
    slices = filter(node -> is_slice(node) && !(is(node.parent, "=", "op=") && is_first(node)) && !(callee(node.parent) in ("view", "views")), find(code, "ref"))
    filter!(slice -> !must_be_a_copy(problem, slice), slices)
    views = gather(as_view, slices)
    subject = listed(map(text, made))
    viewed = "a view for $(listed(map(text, slices)))"
    summary(kind::String)::String = isempty(made) ? "Use $viewed" : "Use $kind for $subject" * (isempty(slices) ? "" : ", and $viewed")
    static = with_static_arrays(problem, summary("a static array"), made, [gather(node -> as_static_array(problem, node), made); views])
    plain = all(node -> is(node, "vect") && !is_mutated(problem, node), made)
    tuples = plain ? candidate(problem, summary("a tuple"), [gather(as_tuple, made); views]) : nothing
    generators = candidate(problem, "Reduce over $subject without making it", gather(as_generator, find(code, "call")))
    any(node -> is(node, "comprehension"), made) && return Any[generators, unroll_arrays(problem), static]
    others = has_static_arrays(problem) ? Any[static, tuples] : Any[tuples, static]
    ordered = all(slice -> suits_a_view(problem, slice), slices) ? Any[others; unroll_arrays(problem)] : Any[unroll_arrays(problem); others]
    return Any[ordered; pass_as_val(problem)]
end

is_built_string(node::Node)::Bool =
    (is(node, "string") && any(part -> !is(part, "String"), node.children)) || (is(node, "call") && callee(node) == "string") ||
    (callee(node) == "*" && any(part -> is(part, "string"), arguments(node)))

"The fixed words of a message, as a literal."
fixed_words(message::Node)::String = '"' * strip(join(map(text, find(message, "String")), "…"), [' ', ':', '=']) * '"'
printable(message::Node)::String = is(message, "string") ? text(message) : join(map(printable_part, arguments(message)), ", ")
printable_part(part::Node)::String = callee(part) == "string" || (callee(part) == "*" && is_built_string(part)) ? printable(part) : text(part)

"Every check stays. What its message said about values is printed from the GPU instead."
function fix_strings(problem::Problem)::Union{Candidate,Nothing}
    edits = Edit[]
    for node in find(Node[body(definition) for definition in device_functions(problem)], "call", "macrocall")
        name, built = callee(node), filter(is_built_string, walk(node))
        device(macro_name::String)::String = cuda_name(problem, node, macro_name)
        if is(node, "call") && name in ("print", "println")
            append!(edits, rewrite(node, "$(device("@cu$name"))($(join(map(printable_part, arguments(node)), ", ")))"))
        elseif is(node, "macrocall") && name in ("show", "printf", "info", "warn")
            append!(edits, [Edit(node.file, node.from, node[1].to, device(name in ("show", "printf") ? "@cu$name" : "@cuprintln"))])
        elseif is(node, "macrocall") && name in ("assert", "cuassert") && !isempty(built)
            append!(edits, rewrite(built[1], fixed_words(built[1])))
        elseif is(node, "call") && name in ("error", "throw") && !isempty(built)
            said = "$(device("@cuprintln"))($(printable(built[1])))"
            append!(edits, [is(node.parent, "block") ? line_before(node, said) : wrap(node, "($said; "); rewrite(built[1], fixed_words(built[1]))])
        elseif is(node, "call") && name == "error" && length(arguments(node)) > 1
            append!(edits, rewrite(node, "($(device("@cuprintln"))($(printable(node))); error($(fixed_words(node))))"))
        end
    end
    return candidate(problem, "Print from the GPU, and build no string there", edits)
end

"Without `init`, a reduction has an error for an empty collection, which does not compile."
function start_reductions(problem::Problem)::Union{Candidate,Nothing}
    calls = filter(find(Node[body(definition) for definition in failed_functions(problem)], "call")) do call
        callee(call) in ("maximum", "minimum") && length(call.children) == 2 && !is(call[2], "generator", "tuple") && is_traced(problem, call)
    end
    edits = gather(call -> append(call[2], "; init = $(FIRST_VALUES[callee(call)])(eltype($(text(call[2]))))"), calls)
    return candidate(problem, "Give $(listed(map(callee, calls))) a first value", edits)
end
