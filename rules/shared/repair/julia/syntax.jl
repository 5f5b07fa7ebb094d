# Julia's own parse tree, with byte ranges, in a shape that is the same from Julia 1.10 on.

const Syntax = Base.JuliaSyntax

"""
`kind` is the parser's, but for "infix", "prefix" and "postfix" (calls of operators; with a leading dot if they
broadcast), "op=" (any updating assignment) and "method" (a definition in the form `f(x) = ...`).
"""
mutable struct Node
    kind::String
    file::String
    source::String
    from::Int
    to::Int
    children::Vector{Node}
    parent::Union{Node,Nothing}
    "What `scope_of` found, once it was asked."
    scope::Union{Node,Nothing,Missing}
end

text(node::Node)::String = between(node, node.from, node.to)
between(node::Node, from::Int, to::Int)::String = String(codeunits(node.source)[from:to])
Base.getindex(node::Node, index::Int)::Node = node.children[index]
Base.lastindex(node::Node)::Int = length(node.children)
Base.show(io::IO, node::Node)::Nothing = print(io, node.kind, '‹', text(node), '›')
is(node::Union{Node,Nothing}, kinds::String...)::Bool = node !== nothing && node.kind in kinds
is_name(node::Node, name::AbstractString)::Bool = is(node, "Identifier") && text(node) == name
is_first(node::Node)::Bool = node.parent !== nothing && node.parent[1] === node
holds(outer::Node, inner::Node)::Bool = outer.file == inner.file && outer.from <= inner.from && inner.to <= outer.to

function kind_of(parsed)::String
    kind = string(Syntax.kind(parsed))
    if kind in ("call", "dotcall")
        dot = kind == "dotcall" ? "." : ""
        Syntax.is_infix_op_call(parsed) && return dot * "infix"
        Syntax.is_prefix_op_call(parsed) && return dot * "prefix"
        Syntax.is_postfix_op_call(parsed) && return "postfix"
    end
    return kind
end

function convert_tree(parsed, file::String, source::String, parent::Union{Node,Nothing})::Node
    node = Node(kind_of(parsed), file, source, Syntax.first_byte(parsed), Syntax.last_byte(parsed), Node[], parent, missing)
    for child in something(Syntax.children(parsed), ())
        push!(node.children, convert_tree(child, file, source, node))
    end
    # The parser counts the white space before some nodes as theirs.
    while node.from < node.to && codeunit(source, node.from) in b" \t\r\n" && !is(node, "String")
        node.from += 1
    end
    normalise!(node)
    return node
end

function normalise!(node::Node)::Nothing
    if isempty(node.children)
        node.kind = startswith(text(node), '@') || node.kind == "MacroName" ? "MacroName" : node.kind
        node.kind = node.kind == "Identifier" && text(node) == ":" ? ":" : node.kind
    elseif length(node.children) > 1 && endswith(node.kind, "=") && node.kind != "="
        node.children = Node[node[1], node[end]]
        node.kind = "op="
    elseif is(node, "=") && occursin(".=", between(node, node[1].to + 1, node[2].from - 1))
        node.kind = "op="
    elseif (is(node, "=") && is(bare_signature(node[1]), "call")) || (is(node, "function") && node.from == node[1].from)
        node.kind = "method"
    elseif is(node, "in") && length(node.children) == 2
        node.kind = "="
    elseif is(node, ".") && length(node.children) == 2 && is(node[2], "quote")
        node.children[2] = node[2][1]
        node[2].parent = node
    end
    return
end

parse_file(file::String, source::String)::Node =
    convert_tree(Syntax.parseall(Syntax.SyntaxNode, source; filename = file, ignore_errors = true), file, source, nothing)

"The node and everything in it, in the order of the text."
function walk(node::Node, found::Vector{Node} = Node[])::Vector{Node}
    push!(found, node)
    for child in node.children
        walk(child, found)
    end
    return found
end

find(node::Node, kinds::String...)::Vector{Node} = Node[inner for inner in walk(node) if inner.kind in kinds]
find(nodes::Vector{Node}, kinds::String...)::Vector{Node} = unique(gather(node -> find(node, kinds...), nodes))

"The lists that `f` gives for each item, joined."
function gather(f::Function, items)::Vector
    found = Any[]
    for item in items
        append!(found, f(item))
    end
    return found
end

function enclosing(node::Node, kinds::String...)::Union{Node,Nothing}
    outer = node.parent
    while outer !== nothing && !(outer.kind in kinds)
        outer = outer.parent
    end
    return outer
end

function statement(node::Node)::Node
    while node.parent !== nothing && !is(node.parent, "block", "toplevel")
        node = node.parent
    end
    return node
end

bare_signature(node::Node)::Node = is(node, "where") || (is(node, "::") && is(node[1], "call", "where")) ? bare_signature(node[1]) : node

"The last part of a name: `zeros` for `CUDA.zeros`, `Vector` for `Vector{T}`, `cuda` for `@cuda`."
function name_of(node::Node)::String
    is(node, ".") && return name_of(node[end])
    is(node, "curly", "macro_name") && return name_of(node[1])
    return isempty(node.children) ? String(lstrip(text(node), '@')) : ""
end

"The function, operator or macro that a node calls, or an empty string."
callee(node::Node)::String =
    is(node, "call", "dotcall", "macrocall", "prefix", ".prefix") ? name_of(node[1]) :
    is(node, "infix", ".infix", "postfix") ? name_of(node[2]) : ""

"Its positional arguments."
function arguments(node::Node)::Vector{Node}
    is(node, "infix", ".infix", "postfix") && return Node[child for (i, child) in enumerate(node.children) if i != 2]
    return Node[child for child in node.children[2:end] if !is(child, "parameters", "=", "do")]
end

"Whether an identifier reads or sets a variable, and is no field or keyword."
is_variable(node::Node)::Bool =
    is(node, "Identifier") && !(is(node.parent, ".") && !is_first(node)) && !is(node.parent, "quote") &&
    !(is(node.parent, "=") && is_first(node) && takes_keywords(node.parent.parent) && !is_definition_head(node))
takes_keywords(node::Node)::Bool = is(node, "call", "dotcall", "parameters", "tuple") || callee(node) == "cuda"
is_definition_head(node::Node)::Bool = (owner = enclosing(node, "function", "method"); owner !== nothing && holds(owner[1], node))

variables(node::Node)::Vector{Node} = filter(is_variable, walk(node))
mentions(node::Node, name::AbstractString)::Bool = any(use -> text(use) == name, variables(node))
line_at(node::Node, byte::Int)::Int = 1 + count(==(UInt8('\n')), view(codeunits(node.source), 1:byte-1))
line_start(node::Node)::Int = something(findprev(==(UInt8('\n')), codeunits(node.source), node.from - 1), 0) + 1
indentation(node::Node)::String = match(r"^[ \t]*", between(node, line_start(node), node.from - 1)).match

"Its text, in parentheses unless it can stand beside any operator."
operand(node::Node)::String =
    isempty(node.children) || is(node, "call", "dotcall", "ref", ".", "tuple", "vect") ? text(node) : "($(text(node)))"
