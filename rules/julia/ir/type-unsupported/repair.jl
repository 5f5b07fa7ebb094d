is_fraction(problem::Problem, node::Node)::Bool = callee(resolved(problem, node)) == "//"

"Julia compares a float with a fraction exactly, in 128 bits."
function repair(problem::Problem)::Vector
    tests = filter(test -> is(test, "comparison") || callee(test) in ("<", "<=", "≤", ">", ">=", "≥", "==", "!=", "≠"), Node[find(device_functions(problem), "infix", "comparison"); find(problem, ".infix")])
    fractions = filter(side -> is_fraction(problem, side), gather(test -> test.children, tests))
    return [candidate(problem, "Compare with $(listed(map(text, fractions))) as a float", gather(side -> wrap(side, "float("), fractions))]
end
