# Symbols and strings that choose a branch in GPU code. Neither is plain data, but a symbol can be part of a type.

as_symbol(node::Node)::String = is(node, "string") ? ":" * strip(text(node), '"') : "Symbol($(text(node)))"

"The words that these mentions of a string are compared with; nothing if it has any other use."
function compared_words(uses::Vector{Node})::Union{Vector{Node},Nothing}
    words = Node[]
    for use in uses
        is(use.parent, "infix") && callee(use.parent) in ("==", "!=", "in", "∈", "∉") || return nothing
        other = only(filter(side -> side !== use, arguments(use.parent)))
        append!(words, is(other, "tuple") ? other.children : [other])
    end
    return all(word -> is(word, "string") && Base.isidentifier(strip(text(word), '"')), words) ? words : nothing
end

write_as_symbols(words::Vector{Node})::Vector{Edit} = gather(word -> rewrite(word, as_symbol(word)), words)
mentions_of(code::Node, name::String)::Vector{Node} = filter(use -> text(use) == name, variables(code))

"A text that a kernel only compares with literals becomes a symbol, which the compiler gets in a `Val`."
function symbols_for_strings(problem::Problem)::Union{Candidate,Nothing}
    edits, names = Edit[], String[]
    for call in launches(problem), kernel in targets(problem, call[1]), (part, parameter) in zip(arguments(call), parameters(kernel))
        name = declared_name(parameter)
        words = is(resolved(problem, part), "string") ? compared_words(mentions_of(body(kernel), name)) : nothing
        words === nothing && continue
        append!(edits, [rewrite(part, "Val($(as_symbol(part)))"); rewrite(parameter, "::Val{$name}"); append(kernel[1], " where {$name}"); write_as_symbols(words)])
        push!(names, name)
    end
    return candidate(problem, "Pass $(listed(names)) as a symbol", edits)
end

"`Symbol` or `String` if the error blames a field or a capture of this name for being one, else an empty text."
function blamed_label(problem::Problem, name::String)::String
    said = match(Regex("\\.\\Q$name\\E is of type (Symbol|String)\\b"), message(problem))
    return said === nothing ? "" : said[1]
end

function label_type(problem::Problem, field::Node)::String
    type = annotation(field) === nothing ? "" : replace(text(annotation(field)), "Abstract" => "")
    return type in ("Symbol", "String") ? type : blamed_label(problem, declared_name(field))
end

"Makes `code` read a field through `reader`, which takes the CPU's label or the GPU's `Val`. Nothing if it needs more than a name."
function read_label(problem::Problem, code::Vector{Node}, field::Node, reader::String)::Union{Vector{Edit},Nothing}
    name = declared_name(field)
    reads = filter(access -> text(access[end]) == name, find(code, "."))
    for set in find(code, "=")
        is(set[1], "tuple") && is(set[1][1], "parameters") && mentions(set[1], name) || continue
        append!(reads, filter(use -> use.from > set.to, mentions_of(body(owner(set)), name)))
    end
    words = label_type(problem, field) == "String" ? compared_words(reads) : Node[]
    return words === nothing ? nothing : [gather(read -> wrap(read, "$reader("), reads); write_as_symbols(words)]
end

label_reader(reader::String)::String = "$reader(::Val{name}) where {name} = name\n$reader(name) = Symbol(name)\n"

"Makes `code` inside a function that has `name` as a static parameter, so that a closure there need not hold it."
with_static(code::Node, kind::String, name::String, value::String)::Vector{Edit} = wrap(code, "(((::$kind{$name}) where {$name}) -> ", ")($value)")

"An anonymous function, or for a `do` block, the call that it belongs to."
whole_closure(closure::Node)::Node = is(closure, "do") && is(closure.parent, "call") && length(closure.children) == 2 ? closure.parent : closure

function static_captured_labels(problem::Problem)::Union{Candidate,Nothing}
    edits, names = Edit[], String[]
    for closure in preferring(in(device_functions(problem)), find(problem, "->", "do")), use in free_variables(closure)
        name, type = text(use), blamed_label(problem, text(use))
        words = type == "String" ? compared_words(mentions_of(body(closure), name)) : Node[]
        (isempty(type) || words === nothing) && continue
        append!(edits, [with_static(whole_closure(closure), "Val", name, type == "String" ? "Val(Symbol($name))" : "Val($name)"); write_as_symbols(words)])
        push!(names, name)
    end
    return candidate(problem, "Let the compiler see the value of $(listed(names))", edits)
end

function is_symbol(problem::Problem, node::Node)::Bool
    is_variable(node) || return is(node, "quote")
    scope = scope_of(node)
    declared = scope === nothing ? Node[] : filter(part -> declared_name(part) == text(node), find(signature(scope), "::"))
    looped = gather(set -> is(set[2], "tuple", "vect") ? set[2].children : Node[], assignments(problem, node))
    return any(part -> text(part[end]) == "Symbol", declared) || any(value -> value !== node && is(resolved(problem, value), "quote"), Node[values_of(problem, node); looped])
end

"A symbol among a broadcast's operands moves into its function."
function static_broadcast_labels(problem::Problem)::Union{Candidate,Nothing}
    edits, names = Edit[], String[]
    for call in filter(call -> is_traced(problem, call) && length(arguments(call)) == length(call.children) - 1, find(problem, "dotcall"))
        labels = filter(part -> is_symbol(problem, part), arguments(call))
        others = setdiff(arguments(call), labels)
        (isempty(labels) || isempty(others)) && continue
        fresh = String[fresh_name(text(call), "x$i") for i in eachindex(others)]
        given = String[part in labels ? text(part) : fresh[findfirst(==(part), others)] for part in arguments(call)]
        code = "($(join(fresh, ", "))) -> $(text(call[1]))($(join(given, ", ")))"
        for name in unique(map(text, filter(is_variable, labels)))
            code = "(((::Val{$name}) where {$name}) -> $code)(Val($name))"
        end
        append!(edits, rewrite(call, "$(any(is_variable, labels) ? code : "($code)").($(join(map(text, others), ", ")))"))
        append!(names, map(text, labels))
    end
    return candidate(problem, "Let the compiler see the value of $(listed(names))", edits)
end
