function repair(problem::Problem)::Vector
    traced = filter(!isnothing, move_to_device(problem))
    return Any[traced[1:min(end, 2)]; copy_blamed_operands(problem); copy_blamed_fields(problem); adapt_blamed_closures(problem); traced[3:end]; fix_globals(problem)]
end
