holds_type(declared::Node)::Bool = annotation(declared) !== nothing && name_of(annotation(declared)) in ("DataType", "Type", "UnionAll")

"Moves a field that holds a type into a type parameter. Code that builds the struct or reads the field stays as it is."
function field_to_parameter(definition::Node)::Vector{Edit}
    chosen = filter(holds_type, fields(definition))
    length(chosen) == 1 && isempty(type_parameters(definition)) && isempty(find(definition, "function", "method")) || return Edit[]
    field, name = chosen[1], struct_name(definition)
    key, parameter = declared_name(field), fresh_name(text(definition), "T")
    all = map(declared_name, fields(definition))
    lines = "$name($(join(replace(all, key => "$key::Type"), ", "))) = $name{$key}($(join(filter(!=(key), all), ", ")))\n" *
            "Base.getproperty(x::$name{$parameter}, name::Symbol) where {$parameter} = name === :$key ? $parameter : getfield(x, name)"
    start = isempty(strip(between(field, line_start(field), field.from - 1))) ? line_start(field) - 1 : field.from
    edits = Edit[]
    # The constructor that `@kwdef` writes would lose the field's keyword.
    if callee(definition.parent) == "kwdef"
        keywords = String[declared_name(other) * (is(other, "=") ? " = $(text(other[2]))" : "") for other in fields(definition)]
        lines *= "\n$name(; $(join(keywords, ", "))) = $name($(join(all, ", ")))"
        push!(edits, Edit(field.file, definition.parent.from, definition.from - 1, ""))
        append!(edits, Edit[Edit(field.file, other[1].to + 1, other.to, "") for other in fields(definition) if is(other, "=") && other !== field])
    end
    return [edits; append(struct_head(definition), "{$parameter}"); Edit(field.file, start, field.to, ""); line_after(statement(definition), lines)]
end

is_captured_type(problem::Problem, use::Node)::Bool =
    occursin(Regex("\\.\\Q$(text(use))\\E is of type (Type|DataType|UnionAll)"), message(problem))

"Makes the closure inside a function that has the type as a static parameter, which suits a type chosen at run time."
function behind_barrier(closure::Node, name::String)::Vector{Edit}
    is(closure, "->", "do") && return with_static(whole_closure(closure), "Type", name, name)
    held = fresh_name(closure.source, "$(name)_val")
    uses = filter(use -> text(use) == name, variables(body(closure)))
    return [line_before(statement(closure), "$held = Val($name)"); gather(use -> rewrite(use, "typeof($held).parameters[1]"), uses)]
end

"Makes a captured type known to the compiler: as a static parameter, or by naming it where it is used."
function specialise(problem::Problem, closure::Node, use::Node)::Vector{Edit}
    name, scope = text(use), scope_of(use)
    declared = scope === nothing || !is(scope, "function", "method") ? Node[] : filter(parameter -> declared_name(parameter) == name, parameters(scope))
    # After a return type, `where` would belong to that type.
    if !isempty(declared) && is(scope[1], "::")
        return behind_barrier(closure, name)
    elseif !isempty(declared)
        return [rewrite(is(declared[1], "=") ? declared[1][1] : declared[1], "::Type{$name}"); append(scope[1], " where {$name}")]
    end
    values = values_of(problem, use)
    fixed = length(values) == 1 && (callee(values[1]) in ("eltype", "typeof") || occursin(r"^(U?Int|Float|ComplexF)\d+$", text(values[1])))
    fixed && (scope === nothing || !has_parameter(scope, name)) || return behind_barrier(closure, name)
    return gather(other -> rewrite(other, operand(values[1])), filter(other -> text(other) == name, variables(body(closure))))
end

function repair(problem::Problem)::Vector
    definitions = failed_structs(problem)
    closures = filter(closure -> owner(closure) !== nothing || enclosing(closure, "let", "for", "macrocall") !== nothing, find(problem, FUNCTIONS...))
    types(closure::Node)::Vector{Node} = filter(use -> is_captured_type(problem, use), free_variables(closure))
    captured = gather(closure -> gather(use -> specialise(problem, closure, use), types(closure)), closures)
    barriers = gather(closure -> gather(use -> behind_barrier(closure, text(use)), types(closure)), closures)
    return [candidate(problem, "Keep the type in a parameter of $(listed(map(struct_name, definitions)))", gather(field_to_parameter, definitions)),
            candidate(problem, "Let the compiler see the type that the closure uses", captured),
            candidate(problem, "Give the closure its type as a static parameter", barriers),
            pass_used_fields(problem, definitions)]
end
