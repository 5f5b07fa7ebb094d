"A dictionary whose keys are symbols is read in the same way as a named tuple."
function named_tuples_for_dictionaries(problem::Problem)::Union{Candidate,Nothing}
    given = filter(part -> callee(resolved(problem, part)) == "Dict", gather(arguments, failed_launches(problem)))
    return candidate(problem, "Pass $(listed(map(text, given))) as a named tuple", gather(part -> wrap(part, "NamedTuple("), given))
end

"The same for a dictionary that is written out and never changed, wherever it goes, and whose keys may be texts."
function write_as_named_tuple(problem::Problem, call::Node)::Vector{Edit}
    pairs = arguments(call)
    !isempty(pairs) && all(pair -> callee(pair) == "=>" && is(pair[1], "quote", "string"), pairs) || return Edit[]
    keys = String[strip(text(pair[1]), [':', '"']) for pair in pairs]
    lookups = filter(access -> length(access.children) == 2 && text(access[2]) in String[text(pair[1]) for pair in pairs], find(problem, "ref"))
    all(Base.isidentifier, keys) && !any(access -> is(access.parent, "=", "op=") && is_first(access), lookups) || return Edit[]
    # A dictionary with a value type converts to it.
    is(call[1], "curly") && text(call[1][end]) != "Any" && return Edit[]
    edits = Edit[Edit(call.file, pair.from, pair[3].from - 1, "$key = ") for (key, pair) in zip(keys, pairs)]
    symbols = gather(access -> is(access[2], "string") ? rewrite(access[2], ":" * strip(text(access[2]), '"')) : Edit[], lookups)
    return [rewrite(call[1], ""); edits; length(pairs) == 1 ? append(pairs[1], ",") : Edit[]; symbols]
end

"Hands a kernel a named tuple without the entries that the error blames, if GPU code reads none of them."
function leave_out_entries(problem::Problem)::Union{Candidate,Nothing}
    read = String[text(access[end]) for access in find(device_functions(problem), ".")]
    edits, names = Edit[], String[]
    for part in gather(arguments, failed_launches(problem))
        source = resolved(problem, part)
        entries = is(source, "tuple") ? gather(child -> is(child, "parameters") ? child.children : is(child, "=") ? [child] : Node[], source.children) : Node[]
        blamed = map(declared_name, filter(entry -> is_blamed(problem, entry), entries))
        kept = setdiff(map(declared_name, entries), blamed)
        (isempty(blamed) || isempty(kept) || any(in(read), blamed)) && continue
        append!(edits, append(part, "[$(Tuple(map(Symbol, kept)))]"))
        append!(names, blamed)
    end
    return candidate(problem, "Leave $(listed(names)) out of what the kernel gets", edits)
end

function repair(problem::Problem)::Vector
    dictionaries = filter(call -> callee(call) == "Dict" && occursin("Dict{", message(problem)), find(problem, "call"))
    written = candidate(problem, "Use a named tuple in place of the dictionary", gather(call -> write_as_named_tuple(problem, call), dictionaries))
    return [written, leave_out_entries(problem), pass_used_fields(problem, failed_structs(problem)), named_tuples_for_dictionaries(problem),
            symbols_for_strings(problem), static_captured_labels(problem), static_broadcast_labels(problem)]
end
