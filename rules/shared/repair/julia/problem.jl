# What a repair is given, and how its edits become a candidate.

mutable struct Problem
    language::String
    main::String
    files::Dict{String,String}
    flags::String
    output::String
    experiment::String
    machine::Dict{String,Any}
    diagnosis::Dict{String,Any}
    "Every node of every Julia file, by kind."
    index::Dict{String,Vector{Node}}
    memory::Dict{Tuple{Symbol,Any},Any}
end

function Problem(given::Dict{String,Any})::Problem
    files = Dict{String,String}(given["files"])
    index = Dict{String,Vector{Node}}()
    for name in sort!(collect(keys(files)))
        endswith(name, ".jl") || continue
        for node in walk(parse_file(name, files[name]))
            push!(get!(Vector{Node}, index, node.kind), node)
        end
    end
    flags, output, experiment = (get(given, key, "") for key in ("flags", "output", "experiment"))
    machine = get(given, "machine", Dict{String,Any}())
    return Problem("julia", given["main"], files, flags, output, experiment, machine, Dict{String,Any}(), index, Dict{Tuple{Symbol,Any},Any}())
end

"Answers a question about a node or a name once. One that follows variables would otherwise take exponential time along a chain of them."
remembered(answer::Function, problem::Problem, question::Symbol, subject::Union{Node,String})::Any =
    get!(answer, problem.memory, (question, subject))

find(problem::Problem, kinds::String...)::Vector{Node} = gather(kind -> get(problem.index, kind, Node[]), kinds)

Base.@kwdef struct Candidate
    summary::String
    files::Dict{String,String} = Dict{String,String}()
    flags::Union{String,Nothing} = nothing
    env::Dict{String,String} = Dict{String,String}()
    timing::Vector{String} = String[]
    finding::String = ""
    experiment::Bool = false
    wrapper::Vector{String} = String[]
end

"Replaces the bytes `from:to`; with `to == from - 1`, it inserts."
struct Edit
    file::String
    from::Int
    to::Int
    text::String
end

rewrite(node::Node, new::AbstractString)::Vector{Edit} = [Edit(node.file, node.from, node.to, new)]
prepend(node::Node, new::AbstractString)::Vector{Edit} = [Edit(node.file, node.from, node.from - 1, new)]
append(node::Node, new::AbstractString)::Vector{Edit} = [Edit(node.file, node.to + 1, node.to, new)]
wrap(node::Node, before::AbstractString, after::AbstractString = ")")::Vector{Edit} = [prepend(node, before); append(node, after)]

function new_lines(node::Node, lines::AbstractString)::String
    newline = occursin("\r\n", node.source) ? "\r\n" : "\n"
    return replace(lines, "\n" => newline * indentation(node))
end

indented(code::AbstractString)::String = replace("    " * code, "\n" => "\n    ")
"A node's text as if it started at the left margin."
unindented(node::Node, code::AbstractString = text(node))::String = replace(code, Regex("\\r?\\n\\Q$(indentation(node))\\E") => "\n")

line_before(node::Node, lines::AbstractString)::Vector{Edit} = prepend(node, new_lines(node, lines * "\n"))

"Takes its line too, if it has one to itself."
function remove_statement(node::Node)::Vector{Edit}
    alone = line_start(node) > 1 && isempty(strip(between(node, line_start(node), node.from - 1)))
    return [Edit(node.file, alone ? line_start(node) - 1 - occursin("\r\n", node.source) : node.from, node.to, "")]
end

"Adds lines after a statement, and after any comment that ends its line."
function line_after(node::Node, lines::AbstractString)::Vector{Edit}
    rest = match(r"^[ \t;]*(#(?!=)[^\r\n]*)?(?=\r?\n|$)", between(node, node.to + 1, ncodeunits(node.source)))
    stop = node.to + (rest === nothing ? 0 : ncodeunits(rest.match))
    return [Edit(node.file, stop + 1, stop, new_lines(node, "\n" * lines))]
end

"The candidate that makes these edits, or nothing if there are none. An edit inside a replaced range is dropped."
function candidate(problem::Problem, summary::AbstractString, edits::AbstractVector; options...)::Union{Candidate,Nothing}
    isempty(edits) && return nothing
    files = Dict{String,String}()
    for file in unique(String[edit.file for edit in edits])
        old, new, next = codeunits(problem.files[file]), IOBuffer(), 1
        for edit in sort!(unique(Edit[edit for edit in edits if edit.file == file]); by = edit -> (edit.from, edit.to >= edit.from, -edit.to))
            edit.from < next && continue
            write(new, old[next:edit.from-1], edit.text)
            next = edit.to + 1
        end
        write(new, old[next:end])
        files[file] = String(take!(new))
    end
    return Candidate(; summary, files, options...)
end

"Names for a summary: `a`, `b` and `c`."
listed(names)::String = join(unique(String["`$(shortened(replace(name, r"\s+" => " ")))`" for name in names]), ", ", " and ")
shortened(code::String)::String = length(code) > 40 ? first(code, 39) * "…" : code

"The errors' messages, without their stack traces. A test, a task or a logger prints the real one apart from `ERROR:`."
function message(problem::Problem)::String
    starts = r"(?:ERROR: |Error During Test at |nested task error: |caused by: |┌ Error: |GPU compilation of ).*?(?=\n[ │]*Stacktrace:|\z)"s
    found = String[replace(part.match, r"^ *Expression: .*"m => "") for part in eachmatch(starts, problem.output)]
    return isempty(found) ? problem.output : join(found, '\n')
end

names_word(said::AbstractString, name::AbstractString)::Bool = !isempty(name) && occursin(Regex("(?<![\\w!])\\Q$name\\E(?![\\w!])"), said)

"Whether a stack trace, the experiment's if there is one, passes through the statement that holds this node."
function is_traced(problem::Problem, node::Node)::Bool
    whole = statement(node)
    said = isempty(problem.experiment) ? problem.output : problem.experiment
    lines = line_at(whole, whole.from):line_at(node, node.to)
    return any(line -> occursin(Regex("[ /]\\Q$(basename(node.file))\\E:$line(?!\\d)"), said), lines)
end

"Those that satisfy `wanted`, or all of them if none does."
function preferring(wanted::Function, items::AbstractVector)::Vector
    chosen = filter(wanted, items)
    return isempty(chosen) ? items : chosen
end

checks_result(problem::Problem)::Bool =
    any(node -> callee(node) in ("assert", "test", "cuassert", "error", "throw", "exit"), find(problem, "macrocall", "call"))

"Whether the module that holds `node` has this package's name, or with `exports`, its exported names."
function imports(problem::Problem, node::Node, package::String; exports::Bool = false)::Bool
    home = enclosing(node, "module")
    return any(find(problem, "using", "import")) do line
        (home === nothing || enclosing(line, "module") === home) && (!exports || is(line, "using")) &&
            any(path -> is(path, "importpath") && text(path) == package, line.children)
    end
end

"A name that CUDA.jl exports, as code beside `node` has to write it."
cuda_name(problem::Problem, node::Node, name::String)::String = imports(problem, node, "CUDA"; exports = true) ? name : "CUDA.$name"

"Makes a package's name known where `node` is."
function require_package(problem::Problem, node::Node, package::String, line::String = "import $package")::Vector{Edit}
    imports(problem, node, package) && return Edit[]
    home = enclosing(node, "module")
    body = home === nothing ? only(root for root in find(problem, "toplevel") if root.parent === nothing && root.file == node.file) : home[2]
    return line_before(body[1], line)
end

"Wraps an expression in `let`, on lines of its own if it has several."
function with_bindings(node::Node, bindings::String)::Vector{Edit}
    alone = is(node.parent, "block", "toplevel", "return") || (is(node.parent, "=") && statement(node) === node.parent)
    alone && occursin('\n', text(node)) && !occursin("\"\"\"", text(node)) || return wrap(node, "let $bindings; ", " end")
    return rewrite(node, new_lines(node, "let $bindings\n    ") * replace(text(node), r"\n(?!\r?\n)" => "\n    ") * new_lines(node, "\nend"))
end
