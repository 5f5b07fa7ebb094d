# Array expressions in GPU code, element by element: slices, broadcasts and their reductions all need memory or strings.

"The array and the indices of a slice or a view, or nothing."
function slice_parts(node::Node)::Union{Tuple{Node,Vector{Node}},Nothing}
    is_slice(node) && return node[1], node.children[2:end]
    given = is(node, "call") && callee(node) == "view" ? arguments(node) : Node[]
    return length(given) > 1 && any(is_range, given[2:end]) ? (given[1], given[2:end]) : nothing
end

is_view(node::Node)::Bool = callee(node) in ("view", "views") || (outer = enclosing(node, "macrocall"); outer !== nothing && callee(outer) == "views" && is_slice(node))

"The array expression that a local variable names, or nothing."
function named_expression(problem::Problem, use::Node)::Union{Node,Nothing}
    is_variable(use) && scope_of(use) !== nothing && !has_parameter(scope_of(use), text(use)) || return nothing
    sets = assignments(problem, use)
    single = length(sets) == 1 && is(sets[1], "=") && is(sets[1][1], "Identifier") && is(sets[1].parent, "block", "macrocall") && sets[1].to < use.from
    return single && any(part -> slice_parts(part) !== nothing, array_operands(problem, sets[1][2])) ? sets[1][2] : nothing
end

"What an expression combines element by element, or nothing if it does something else."
function element_operands(problem::Problem, node::Node)::Union{Vector{Node},Nothing}
    is(node, "macrocall") && return callee(node) in (".", "__dot__", "view", "views") ? node.children[end:end] : nothing
    is(node, "juxtapose") && return node.children
    (is_broadcast(node) || (is(node, "call", "infix", "prefix") && is_under_dots(node))) && return arguments(node)
    is(node, "infix", "prefix") && callee(node) in ("+", "-", "*", "/") || return nothing
    arrays = count(part -> !isempty(array_operands(problem, part)), arguments(node))
    return callee(node) in ("+", "-") || arrays == 1 ? arguments(node) : nothing
end

"The slices and whole arrays that an expression runs over; none for a scalar."
array_operands(problem::Problem, node::Node)::Vector{Node} = remembered(() -> find_array_operands(problem, node), problem, :arrays, node)

function find_array_operands(problem::Problem, node::Node)::Vector{Node}
    slice_parts(node) === nothing || return [node]
    named = is(node, "Identifier") ? named_expression(problem, node) : nothing
    named === nothing || return array_operands(problem, named)
    if is(node, "Identifier", ".")
        return !isempty(origins(problem, node)) || occursin(r"^[SM]Vector$", callee(resolved(problem, node))) ? [node] : Node[]
    end
    return unique(gather(part -> array_operands(problem, part), something(element_operands(problem, node), Node[])))
end

"All the indices that an operand runs over, with no `end` or lone `:`; nothing if it has several axes."
function span(array::Node)::Union{String,Nothing}
    parts = slice_parts(array)
    parts === nothing && return "eachindex($(text(array)))"
    base, indices = parts
    count(is_range, indices) == 1 || return nothing
    axis = findfirst(is_range, indices)
    is(indices[axis], ":") && return length(indices) == 1 ? "eachindex($(text(base)))" : "axes($(text(base)), $axis)"
    return replace(text(indices[axis]), r"\bend\b" => length(indices) == 1 ? "length($(text(base)))" : "size($(text(base)), $axis)")
end

starts_at_one(range::String)::Bool = occursin(r"^(axes\(|eachindex\(|1:[^:]+$)", range)

"One run over some operands. In a loop, the first is `written`, and `hoisted` collects the lines that come before."
struct Pass
    problem::Problem
    counter::String
    over::String
    "Whether the counter is each operand's own index, and not a position in it."
    direct::Bool
    hoisted::Union{Vector{String},Nothing}
    written::String
end

function Pass(problem::Problem, arrays::Vector{Node}, hoisted::Union{Vector{String},Nothing})::Union{Pass,Nothing}
    spans = map(span, arrays)
    (isempty(arrays) || any(isnothing, spans)) && return nothing
    direct = allequal(spans) || all(starts_at_one, spans)
    counter = fresh_name(text(something(owner(arrays[1]), arrays[1])), "k")
    return Pass(problem, counter, direct ? spans[1] : "1:length($(spans[1]))", direct, hoisted, base_name(arrays[1]))
end

function element_of(array::Node, index::String, direct::Bool)::String
    parts = slice_parts(array)
    parts === nothing && return "$(text(array))[$index]"
    own = direct || starts_at_one(span(array)) ? index : "($(span(array)))[$index]"
    return "$(text(parts[1]))[$(join(String[is_range(part) ? own : text(part) for part in parts[2]], ", "))]"
end

"The expression's element in this pass."
function element(pass::Pass, node::Node)::String
    arrays = array_operands(pass.problem, node)
    if isempty(arrays)
        code = without_arrays(pass.problem, node)
        pass.hoisted === nothing || (isempty(find(node, "call")) && !any(part -> text(part[1]) == pass.written, find(node, "ref"))) || return hoist!(pass, node, code)
        return operand(node) == text(node) ? code : "($code)"
    end
    arrays[1] === node && return element_of(node, pass.counter, pass.direct)
    is(node, "Identifier") && return element(pass, named_expression(pass.problem, node))
    parts = String[element(pass, part) for part in element_operands(pass.problem, node)]
    is(node, "macrocall") && return parts[1]
    is(node, "call", "dotcall") && return "$(text(node[1]))($(join(map(bare, parts), ", ")))"
    is(node, "prefix", ".prefix") && return "($(callee(node))$(parts[1]))"
    return "(" * join(parts, is(node, "juxtapose") ? " * " : callee(node) == "^" ? "^" : " $(callee(node)) ") * ")"
end

"A broadcast computes a scalar operand once, before it writes anything."
function hoist!(pass::Pass, node::Node, code::String)::String
    name = fresh_name(text(something(owner(node), node)) * join(pass.hoisted, ' '), "factor")
    push!(pass.hoisted, "$name = $code")
    return name
end

const FIRST_VALUES = Dict{String,String}("sum" => "zero", "prod" => "one", "maximum" => "typemin", "minimum" => "typemax")

"A reduction of an array expression, or one element of it, as scalar code; nothing for any other node."
function scalar_form(problem::Problem, node::Node)::Union{String,Nothing}
    name = is(node, "call", "infix") ? replace(callee(node), "⋅" => "dot") : ""
    if is(node, "ref") && length(node.children) == 2 && !is_slice(node) && !(is(node.parent, "=", "op=") && is_first(node))
        named = named_expression(problem, node[1])
        pass = named === nothing || is_view(named) ? nothing : Pass(problem, array_operands(problem, named), nothing)
        return pass === nothing ? nothing : element(Pass(problem, text(node[2]), "", false, nothing, ""), named)
    end
    (haskey(FIRST_VALUES, name) || name in ("norm", "dot", "mean", "length")) && length(arguments(node)) == length(node.children) - 1 || return nothing
    given = arguments(node)
    mapped = name != "dot" && length(given) == 2
    length(given) == 1 + (name == "dot") || (mapped && haskey(FIRST_VALUES, name)) || return nothing
    arrays = Vector{Node}(gather(part -> array_operands(problem, part), given[1+mapped:end]))
    # A reduction of a whole array needs no other.
    any(array -> slice_parts(array) !== nothing, arrays) || any(is_broadcast, given) || return nothing
    pass = Pass(problem, arrays, nothing)
    pass === nothing && return nothing
    name == "length" && return "length($(pass.over))"
    terms = String[element(pass, part) for part in given[1+mapped:end]]
    term = name == "dot" ? "$(terms[1])' * $(terms[2])" : name == "norm" ? "abs2($(bare(terms[1])))" :
           mapped ? "$(operand(given[1]))($(bare(terms[1])))" : bare(terms[1])
    reducer = haskey(FIRST_VALUES, name) ? name : "sum"
    # Without `init`, the error for an empty range does not compile.
    start = "$(FIRST_VALUES[reducer])(eltype($(base_name(arrays[1]))))"
    code = "$reducer($term for $(pass.counter) in $(pass.over); init = $start)"
    # A generator is a closure, and would box a variable that is assigned twice.
    changing = unique(String[text(use) for part in [given; arrays] for use in variables(part) if is_reassigned(problem, use)])
    code = isempty(changing) ? code : "(let $(rebound(changing)); $code end)"
    return name == "norm" ? "sqrt($(bare(code)))" : name == "mean" ? "($code / length($(pass.over)))" : code
end

"The outermost parts of some code that `form` has a new text for."
function reformed(form::Function, node::Node)::Vector{Pair{Node,String}}
    new = form(node)
    return new === nothing ? gather(child -> reformed(form, child), node.children) : [node => new]
end

function without_arrays(problem::Problem, node::Node)::String
    code, next = "", node.from
    for (part, new) in reformed(part -> scalar_form(problem, part), node)
        code *= between(node, next, part.from - 1) * new
        next = part.to + 1
    end
    return code * between(node, next, node.to)
end

base_name(array::Node)::String = text(something(slice_parts(array), [array])[1])

"An assignment to a slice, or a broadcast into an array, as a loop; nothing for any other node."
function loop_form(problem::Problem, node::Node)::Union{String,Nothing}
    set = is_dot_macro(node) ? node[end] : node
    is(set, "=", "op=") && (set !== node || is_broadcast_assignment(set) || is_slice(set[1])) && is(node.parent, "block", "macrocall") || return nothing
    named = named_expression(problem, set[1])
    targets, sources = array_operands(problem, set[1]), array_operands(problem, set[2])
    # Filling an array with one value compiles.
    length(targets) == 1 && !(isempty(sources) && operator(set) in ("=", ".=")) && (named === nothing || is_view(named)) || return nothing
    pass = Pass(problem, [targets; sources], String[])
    # A round must not read what an earlier one wrote.
    (pass === nothing || any(source -> base_name(source) == base_name(targets[1]) && span(source) != span(targets[1]), sources)) && return nothing
    line = "$(element(pass, set[1])) $(lstrip(operator(set), '.')) $(bare(element(pass, set[2])))"
    lines = join(String[pass.hoisted; "for $(pass.counter) in $(pass.over)"; "    $line"; "end"], '\n')
    return new_lines(node, is(node.parent, "macrocall") && !isempty(pass.hoisted) ? "begin\n$(indented(lines))\nend" : lines)
end

"Whether a local's expression means the same at each of its uses as where it was written."
function can_inline(problem::Problem, set::Node, uses::Vector{Node})::Bool
    arrays = array_operands(problem, set[2])
    read = String[text(use) for part in Node[set[2]; arrays] for use in variables(part)]
    stop = statement(last(uses))
    # A loop that holds a use, but not the assignment, comes round again.
    while (outer = enclosing(stop, "for", "while")) !== nothing && !holds(outer, set)
        stop = outer
    end
    changes = filter(other -> set.to < other.from <= stop.to && !is(other.parent, "for"), find(owner(set), "=", "op="))
    return !any(call -> callee(call) in ("rand", "randn"), find(set[2], "call")) &&
           !any(other -> text(variables(other[1])[1]) in read && other !== stop, filter(other -> !isempty(variables(other[1])), changes))
end

function unroll(problem::Problem, definition::Node)::Vector{Edit}
    code = body(definition)
    named(set::Node)::Vector{Node} = filter(use -> named_expression(problem, use) === set[2] && !is_view(set[2]), variables(code))
    temporaries = filter(set -> !isempty(named(set)), find(code, "="))
    changes = reformed(node -> any(set -> statement(set) === node, temporaries) ? "" : something(loop_form(problem, node), Some(scalar_form(problem, node))), code)
    for set in temporaries
        all(use -> any(change -> holds(change[1], use), changes), named(set)) && can_inline(problem, set, named(set)) || return Edit[]
    end
    return gather(((node, new),) -> isempty(new) ? remove_statement(node) : rewrite(node, is(node.parent, "=") ? bare(new) : new), changes)
end

unroll_arrays(problem::Problem)::Union{Candidate,Nothing} =
    candidate(problem, "Go through the arrays element by element", gather(definition -> unroll(problem, definition), failed_functions(problem)))
