# Making a struct fit to be a kernel's argument.

const ABSTRACT_TYPES = ("Any", "Real", "Number", "Integer", "Signed", "Unsigned", "AbstractFloat", "Function", "Tuple", "NamedTuple", "Complex")
const ARRAY_TYPE = r"^(?:Abstract|Dense|Strided|Any)?(?:Cu|GPU|CuDevice)?(Array|Vector|Matrix|VecOrMat)$"

struct_head(definition::Node)::Node = is(definition[1], "<:") ? definition[1][1] : definition[1]
struct_name(definition::Node)::String = name_of(struct_head(definition))
type_parameters(definition::Node)::Vector{Node} = is(struct_head(definition), "curly") ? struct_head(definition).children[2:end] : Node[]
fields(definition::Node)::Vector{Node} = filter(field -> !isempty(declared_name(field)), definition[2].children)
is_mutable(definition::Node)::Bool = startswith(text(definition), "mutable")
is_array_type(type::Union{Node,Nothing})::Bool = type !== nothing && occursin(ARRAY_TYPE, name_of(type))

function struct_named(problem::Problem, name::AbstractString)::Union{Node,Nothing}
    all = find(problem, "struct")
    position = findfirst(definition -> struct_name(definition) == name, all)
    return position === nothing ? nothing : all[position]
end

"The program's structs that the error's message names."
failed_structs(problem::Problem)::Vector{Node} = filter(definition -> names_word(message(problem), struct_name(definition)), find(problem, "struct"))

"Whether the message lists this field as one that is not plain data."
is_blamed(problem::Problem, field::Node)::Bool = occursin(".$(declared_name(field)) is of type", message(problem))

function is_abstract_field(problem::Problem, field::Node)::Bool
    type = annotation(field)
    type === nothing && return true
    (text(type) in ABSTRACT_TYPES || name_of(type) == "Union" || startswith(name_of(type), "Abstract")) && return text(type) != "AbstractString"
    return any(declared -> name_of(is(declared[1], "<:") ? declared[1][1] : declared[1]) == name_of(type), find(problem, "abstract"))
end

"A field whose type cannot follow its contents to the device."
function is_pinned_field(problem::Problem, field::Node)::Bool
    type = annotation(field)
    is_abstract_field(problem, field) && return true
    return any(find(type, "Identifier")) do part
        inner = struct_named(problem, text(part))
        is_array_type(unaliased(problem, part)) || (inner !== nothing && inner !== enclosing(field, "struct") && may_hold_arrays(problem, inner))
    end
end

may_hold_arrays(problem::Problem, definition::Node)::Bool =
    any(field -> is_blamed(problem, field) || is_array_type(annotation(field)), fields(definition))

"The abstract type for an array type: `AbstractVector{T}` for `CuVector{T,M}`."
function abstract_array(type::Node)::String
    shape = match(ARRAY_TYPE, name_of(type))[1]
    kept = is(type, "curly") ? first(type.children[2:end], shape == "Array" ? 2 : 1) : Node[]
    return "Abstract" * shape * (isempty(kept) ? "" : "{" * join(map(text, kept), ",") * "}")
end

function fresh_name(taken::AbstractString, stem::String)::String
    names = String[stem; String["$stem$i" for i in 2:99]]
    return names[findfirst(name -> !names_word(taken, name), names)]
end

"Gives each of these fields a type parameter of its own, and keeps the constructors working."
function parameterise(problem::Problem, definition::Node, chosen::Vector{Node})::Vector{Edit}
    isempty(chosen) && return Edit[]
    edits, declared, head = Edit[], String[], struct_head(definition)
    for field in chosen
        type = annotation(field)
        meant = type === nothing ? nothing : unaliased(problem, type)
        name = fresh_name(text(definition) * " " * join(declared, ' '), is_array_type(meant) ? "A" : "T")
        bound = is_array_type(meant) ? abstract_array(meant) : type !== nothing && is_abstract_field(problem, field) && text(type) != "Any" ? text(type) : ""
        push!(declared, isempty(bound) ? name : "$name<:$bound")
        append!(edits, type === nothing ? append(is(field, "=") ? field[1] : field, "::$name") : rewrite(type, name))
    end
    extend(node::Node, more::String)::Vector{Edit} = is(node, "curly") ? append(node[end], "," * more) : append(node, "{$more}")
    append!(edits, extend(head, join(declared, ",")))
    positions = Int[findfirst(==(field), fields(definition)) for field in chosen]
    for call in find(problem, "call")
        explicit = callee(call) == "new" ? holds(definition, call) : is(call[1], "curly") && callee(call) == struct_name(definition) && !is_definition_head(call)
        explicit && length(arguments(call)) >= maximum(positions) || continue
        append!(edits, extend(call[1], join(String["typeof($(text(arguments(call)[i])))" for i in positions], ",")))
    end
    return [edits; converting_constructor(problem, definition, chosen)]
end

const LITERAL_OF = Dict{String,Regex}("Float32" => r"^-?[\d.]+f-?\d+$", "Float64" => r"^-?\d*(\.\d*(e-?\d+)?|e-?\d+)$")

"A struct without parameters converts what its constructor is given. This keeps that, where the program may rely on it."
function converting_constructor(problem::Problem, definition::Node, loosened::Vector{Node})::Vector{Edit}
    name, names = struct_name(definition), map(declared_name, fields(definition))
    isempty(type_parameters(definition)) && isempty(find(definition, "function", "method")) || return Edit[]
    any(method -> length(parameters(method)) == length(names), methods_named(problem, name)) && return Edit[]
    converts = any(setdiff(fields(definition), loosened)) do field
        type = text(annotation(field))
        exact(value::Node)::Bool = callee(value) == type || occursin(get(LITERAL_OF, type, r"^$"), text(value))
        occursin(r"^(Float\d+|U?Int(8|16|32)|ComplexF\d+)$", type) && !all(value -> exact(resolved(problem, value)), any_field_values(problem, declared_name(field)))
    end
    types, given = join(String["typeof($(declared_name(field)))" for field in loosened], ","), join(names, ", ")
    return converts ? line_after(statement(definition), "$name($given) = $name{$types}($given)") : Edit[]
end

loosen_array_fields(problem::Problem, definition::Node)::Vector{Edit} =
    parameterise(problem, definition, filter(field -> is_array_type(annotation(field)) && !startswith(name_of(annotation(field)), "Abstract"), fields(definition)))

"Whether no Adapt rule can make it plain data: the program changes its fields, or one holds an object of the host."
stays_on_host(problem::Problem, definition::Node)::Bool =
    (is_mutable(definition) && !isempty(field_writes(definition, problem))) ||
    any(field -> annotation(field) !== nothing && name_of(annotation(field)) in ("String", "Symbol", "Dict", "Set", "IO"), fields(definition))

"Adapt.jl, by way of a package that the code has already. Code that is portable stays so."
adapt_module(problem::Problem, node::Node)::String =
    imports(problem, node, "Adapt") ? "Adapt" :
    imports(problem, node, "KernelAbstractions") && !imports(problem, node, "CUDA") ? "KernelAbstractions.Adapt" : "CUDA.Adapt"

has_adapt_rule(problem::Problem, definition::Node)::Bool =
    any(node -> callee(node) == "adapt_structure" && names_word(text(node), struct_name(definition)), find(problem, "call", "macrocall"))

"Adds lines after a struct, which may name Adapt as `adapt_module` does."
function add_adapt_lines(problem::Problem, definition::Node, lines::String)::Vector{Edit}
    needed = !occursin("CUDA.", lines) ? Edit[] : require_package(problem, definition, "CUDA")
    return [needed; line_after(statement(definition), lines)]
end

"An Adapt rule. Adapt's macro needs a constructor that works out every type parameter from the fields."
function adapt_rule(problem::Problem, definition::Node, loosened::Vector{Node})::Vector{Edit}
    name, adapt = struct_name(definition), adapt_module(problem, definition)
    declared = map(declared_name, type_parameters(definition))
    types = String[annotation(field) === nothing ? "" : text(annotation(field)) for field in fields(definition)]
    inferable = join([types; String[text(bound[2]) for bound in type_parameters(definition) if is(bound, "<:")]], ' ')
    # An inner constructor takes the place of the one that has every field as a parameter.
    inner = Vector{String}[map(declared_name, parameters(method)) for method in find(definition, "function", "method") if function_name(method) == name]
    if !isempty(inner) && !any(given -> length(given) == length(types), inner)
        usable = filter(given -> !isempty(given) && given ⊆ map(declared_name, fields(definition)), inner)
        isempty(usable) && return Edit[]
        return add_adapt_lines(problem, definition, "$adapt.adapt_structure(to, x::$name) = $name($(join(String["$adapt.adapt(to, x.$field)" for field in usable[1]], ", ")))")
    elseif all(parameter -> names_word(inferable, parameter), declared)
        return add_adapt_lines(problem, definition, "$adapt.@adapt_structure $name")
    end
    names = map(declared_name, fields(definition))
    given = String[parameter in types ? "typeof($(names[findfirst(==(parameter), types)]))" : parameter for parameter in declared]
    append!(given, String["typeof($(declared_name(field)))" for field in loosened])
    lines = String["function $adapt.adapt_structure(to, old::$name{$(join(declared, ","))}) where {$(join(declared, ","))}"]
    append!(lines, String["    $field = $adapt.adapt(to, old.$field)" for field in names])
    push!(lines, "    return $name{$(join(given, ","))}($(join(names, ", ")))", "end")
    return add_adapt_lines(problem, definition, join(lines, '\n'))
end

"Everything that a struct needs in order to carry arrays into a kernel."
function make_adaptable(problem::Problem, definition::Node)::Vector{Edit}
    pinned = filter(field -> is_pinned_field(problem, field), fields(definition))
    edits = [parameterise(problem, definition, pinned); make_immutable(problem, definition)]
    for bound in type_parameters(definition)
        is(bound, "<:") && is_array_type(bound[2]) && append!(edits, rewrite(bound[2], abstract_array(bound[2])))
    end
    return has_adapt_rule(problem, definition) ? edits : [edits; adapt_rule(problem, definition, pinned)]
end

"The assignments to its fields, in `within`."
function field_writes(definition::Node, within::Union{Problem,Vector{Node}})::Vector{Node}
    names = map(declared_name, fields(definition))
    return filter(set -> is(set[1], ".") && text(set[1][end]) in names && !is_broadcast_assignment(set), find(within, "=", "op="))
end

function make_immutable(problem::Problem, definition::Node)::Vector{Edit}
    is_mutable(definition) && isempty(field_writes(definition, problem)) || return Edit[]
    keyword = match(r"^mutable\s+", text(definition)).match
    edits = [Edit(definition.file, definition.from, definition.from + ncodeunits(keyword) - 1, "")]
    return [edits; Edit[Edit(field.file, field.from, field[1].from - 1, "") for field in fields(definition) if is(field, "const")]]
end

"The methods that make its values callable."
call_methods(problem::Problem, definition::Node)::Vector{Node} =
    filter(find(problem, "function", "method")) do method
        head = signature(method)
        is(head, "call") && any(typed -> name_of(typed[end]) == struct_name(definition), find(head[1], "::"))
    end

"Leaves the struct as it is on the CPU, and hands kernels the fields that they read: as a named tuple, or in a struct if it is called."
function pass_used_fields(problem::Problem, definitions::Vector{Node})::Union{Candidate,Nothing}
    device = with_callees(problem, Node[device_functions(problem); gather(definition -> call_methods(problem, definition), definitions)])
    read = String[text(access[end]) for access in find(device, ".")]
    append!(read, String[text(name) for set in find(device, "=") if is(set[1], "tuple") for name in find(set[1], "Identifier")])
    edits = Edit[]
    for definition in definitions
        name, adapt = struct_name(definition), adapt_module(problem, definition)
        used = filter(in(read), map(declared_name, fields(definition)))
        # What a kernel wrote to a copy would be lost.
        (isempty(used) || !isempty(field_writes(definition, device))) && continue
        labels = filter(field -> declared_name(field) in used && !isempty(label_type(problem, field)), fields(definition))
        reader = fresh_name(definition.source, "symbol_of")
        reads = Any[read_label(problem, device, field, reader) for field in labels]
        any(isnothing, reads) && continue
        append!(edits, gather(identity, reads))
        values = String[field in map(declared_name, labels) ? "Val($reader(x.$field))" : "$adapt.adapt(to, x.$field)" for field in used]
        twin, declaration, value = "NamedTuple", isempty(labels) ? "" : label_reader(reader), "(; $(join(map((field, new) -> "$field = $new", used, values), ", ")))"
        if !isempty(call_methods(problem, definition))
            twin = fresh_name(definition.source, "$(name)OnDevice")
            members = join(String["    $field::T$i\n" for (i, field) in enumerate(used)])
            declaration *= "struct $twin{$(join(String["T$i" for i in eachindex(used)], ","))}\n$(members)end\n"
            value = "$twin($(join(values, ", ")))"
        end
        append!(edits, add_adapt_lines(problem, definition, "$declaration$adapt.adapt_structure(to::CUDA.KernelAdaptor, x::$name) = $value"))
        for typed in find(Node[signature(method) for method in device], "::")
            name_of(typed[end]) == name && append!(edits, wrap(typed[end], "Union{", ",$twin}"))
        end
    end
    return candidate(problem, "Give kernels only the fields of $(listed(map(struct_name, definitions))) that they read", edits)
end

function concrete_fields(problem::Problem, definitions::Vector{Node})::Union{Candidate,Nothing}
    loose(definition::Node)::Vector{Node} = filter(field -> is_abstract_field(problem, field), fields(definition))
    changed = filter(definition -> !isempty(loose(definition)), definitions)
    # A struct that holds a changed one would now have an abstract field itself.
    holding(definition::Node)::Vector{Node} =
        filter(field -> is_abstract_field(problem, field) || text(annotation(field)) in map(struct_name, changed), fields(definition))
    chosen = gather(holding, definitions)
    edits = gather(definition -> parameterise(problem, definition, holding(definition)), definitions)
    return candidate(problem, "Give $(listed(map(declared_name, chosen))) a type parameter", edits)
end

function immutable_structs(problem::Problem, definitions::Vector{Node})::Union{Candidate,Nothing}
    chosen = filter(definition -> !isempty(make_immutable(problem, definition)), definitions)
    return candidate(problem, "Make $(listed(map(struct_name, chosen))) immutable", gather(definition -> make_immutable(problem, definition), chosen))
end
