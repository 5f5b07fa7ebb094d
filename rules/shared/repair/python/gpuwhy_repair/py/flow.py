"""Where a value comes from, as far as the source shows."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator

from gpuwhy_repair.arithmetic import fold
from gpuwhy_repair.py.program import Program, argument, every, last_name, names, parameters

NOT_DATA = {"shape", "ndim", "dtype", "device", "size", "numel", "stride", "item", "dim", "tolist", "nbytes"}
BUILT_IN = {"len", "range", "int", "float", "bool", "isinstance", "print"}
MAX_DEPTH = 12


def assigned(program: Program, target: ast.expr) -> ast.expr | None:
    """The value that a name is given where it is stored; for a loop's variable, what the loop runs over."""
    parent = program.parent[target]
    if isinstance(parent, (ast.Tuple, ast.List)):
        value = assigned(program, parent)
        if isinstance(value, (ast.Tuple, ast.List)) and len(value.elts) == len(parent.elts):
            return value.elts[parent.elts.index(target)]
        return value
    if isinstance(parent, (ast.For, ast.comprehension)):
        return parent.iter
    return parent.value if isinstance(parent, (ast.Assign, ast.AnnAssign, ast.NamedExpr)) else None


def passed(program: Program, function: ast.FunctionDef, name: str) -> list[ast.expr]:
    """What the program's calls give a parameter, or else its default."""
    calls = program.calls(function)
    owner = program.parent[function]
    if function.name in ("forward", "__call__") and isinstance(owner, ast.ClassDef):
        for call in program.every(ast.Call):
            made = (c for value in definitions(program, call.func, follow=False) for c in every(value, ast.Call))
            if any(last_name(c.func) == owner.name for c in made) or last_name(call.func) in ("model", "net"):
                calls.append(call)
    given = [value for call in calls if (value := argument(call, function, name))]
    positional = [*function.args.posonlyargs, *function.args.args]
    defaults = [
        *zip(reversed(positional), reversed(function.args.defaults)),
        *zip(function.args.kwonlyargs, function.args.kw_defaults),
    ]
    return given or [value for parameter, value in defaults if parameter.arg == name and value]


def definitions(program: Program, use: ast.expr, follow: bool = True) -> list[ast.expr]:
    """The expressions that a name or an attribute may hold. With `follow`, a parameter leads to its callers."""
    if isinstance(use, ast.Attribute):
        owner = program.around(use, ast.ClassDef) if last_name(use.value) == "self" else None
        attributes = every(owner, ast.Attribute) if owner else program.every(ast.Attribute)
        stores = [a for a in attributes if a.attr == use.attr and isinstance(a.ctx, ast.Store)]
        return [value for store in stores if (value := assigned(program, store))]
    if not isinstance(use, ast.Name):
        return []
    scope, statement = program.around(use, ast.FunctionDef), program.around(use, ast.stmt)
    nested = False
    while True:
        root: ast.AST = scope or program.modules[program.file[use]]
        found = [n for n in every(root, ast.Name) if n.id == use.id and isinstance(n.ctx, ast.Store)]
        found = [n for n in found if program.around(n, ast.FunctionDef) is scope and assigned(program, n)]
        here = [n for n in found if program.around(n, ast.comprehension)]
        earlier = [n for n in here if program.around(n, ast.stmt) is statement] or [
            n
            for n in found
            if n not in here and (nested or (n.lineno <= use.lineno and program.around(n, ast.stmt) is not statement))
        ]
        if earlier and (value := assigned(program, max(earlier, key=lambda n: (n.lineno, n.col_offset)))):
            return [value]
        if scope is None:
            break
        if use.id in [p.arg for p in parameters(scope)]:
            return passed(program, scope, use.id) if follow else []
        scope, nested = program.around(scope, ast.FunctionDef), True
    imported = program.dotted(use).rpartition(".")
    module = program.modules.get(imported[0].replace(".", "/") + ".py")
    return [
        s.value
        for s in (module.body if module else [])
        if isinstance(s, ast.Assign) and imported[2] in names(s.targets[0])
    ]


def mentions(program: Program, use: ast.expr) -> list[ast.expr]:
    """Each place that writes the same variable in its function, or the same attribute in its class."""
    scope = program.around(use, ast.ClassDef) if isinstance(use, ast.Attribute) else None
    root = scope or program.around(use, ast.FunctionDef) or program.modules[program.file[use]]
    return [node for node in every(root, type(use)) if ast.unparse(node) == ast.unparse(use)]


def additions(program: Program, use: ast.expr) -> list[tuple[ast.expr | None, ast.expr]]:
    """The keys and values that this use of a list or dictionary puts into it."""
    user = program.parent[use]
    outer = program.parent.get(user)
    if isinstance(user, ast.Subscript) and user.value is use and isinstance(outer, ast.Assign):
        return [(user.slice, outer.value)] if user in outer.targets else []
    many = user.value if isinstance(user, ast.AugAssign) and user.target is use else None
    if isinstance(user, ast.Attribute) and isinstance(outer, ast.Call) and outer.func is user and outer.args:
        if user.attr in ("append", "insert"):
            return [(None, outer.args[-1])]
        many = outer.args[0] if user.attr in ("extend", "update") else None
    if isinstance(many, ast.Dict):
        return list(zip(many.keys, many.values))
    if isinstance(many, (ast.ListComp, ast.GeneratorExp)):
        return [(None, many.elt)]
    return [(None, value) for value in (many.elts if isinstance(many, (ast.List, ast.Tuple)) else [many]) if value]


def elements(program: Program, node: ast.expr) -> list[ast.expr]:
    """What a Python list is built from and given later; nothing for any other value."""
    found = []
    for value in definitions(program, node) or [node]:
        if isinstance(value, (ast.List, ast.ListComp)):
            found += value.elts if isinstance(value, ast.List) else [value.elt]
            store = program.around(value, ast.Assign)
            targets = (
                [t for t in getattr(store.targets[0], "elts", store.targets) if assigned(program, t) is value]
                if store
                else []
            )
            uses = [use for target in targets for use in mentions(program, target)]
            found += [added for use in uses for _, added in additions(program, use)]
        elif value is not node and isinstance(value, ast.Call):
            lists = [r for r in returned(program, value) if isinstance(r, ast.Name)]
            direct = [made for r in lists for made in definitions(program, r) if isinstance(made, ast.List)]
            found += [element for made in direct for element in elements(program, made)]
    return found


def callees(program: Program, call: ast.Call) -> list[ast.FunctionDef]:
    return [f for f in program.every(ast.FunctionDef) if f.name == last_name(call.func) != "forward"]


def returned(program: Program, call: ast.Call) -> list[ast.expr]:
    """What a call of one of the program's own functions may return."""
    return [r.value for f in callees(program, call) for r in every(f, ast.Return) if r.value]


def inputs(program: Program, node: ast.expr) -> Iterator[ast.expr]:
    """The expressions that the data of this one come from."""
    named = node.func if isinstance(node, ast.Call) else node
    if last_name(named) in (BUILT_IN if isinstance(named, ast.Name) else NOT_DATA) and not isinstance(node, ast.Name):
        return
    if isinstance(node, ast.Name):
        yield from definitions(program, node)
    elif isinstance(node, ast.Attribute):
        if not program.dotted(node):
            yield from definitions(program, node) or [node.value]
    elif isinstance(node, ast.Call):
        yield from returned(program, node) or [node.func, *node.args, *(k.value for k in node.keywords)]
    elif isinstance(node, ast.Subscript):
        yield node.value
    else:
        yield from (child for child in ast.iter_child_nodes(node) if isinstance(child, ast.expr))


def origins(program: Program, start: ast.expr, is_origin: Callable[[ast.expr], object]) -> list[ast.expr]:
    """The nearest expressions of some kind that the data of `start` come from."""
    seen, found = [start], []
    for node in seen:
        if is_origin(node):
            found.append(node)
        else:
            seen += [source for source in inputs(program, node) if source not in seen]
    return found


def integer(program: Program, node: ast.expr, depth: int = 0) -> int | None:
    """The value of an integer expression, if the source settles it."""

    def named(name: ast.expr) -> int | None:
        values = (
            {integer(program, value, depth + 1) for value in definitions(program, name)} if depth < MAX_DEPTH else set()
        )
        return values.pop() if len(values) == 1 else None

    return fold(node, named)


def is_measured(node: ast.expr) -> bool:
    """Whether this only asks about a variable, as `x.shape` does."""
    return (
        isinstance(node, ast.Attribute) and node.attr in NOT_DATA and not isinstance(node.value, (ast.Call, ast.BinOp))
    )


def operands(program: Program, root: ast.expr, wanted: Callable[[ast.expr], bool]) -> Iterator[ast.expr]:
    """The largest parts of an expression that are wanted, not counting what is called or only measured."""
    if isinstance(getattr(root, "ctx", None), ast.Store):
        return
    if isinstance(root, (ast.Name, ast.Attribute, ast.Call, ast.Subscript, ast.BinOp)) and wanted(root):
        yield root
    elif isinstance(root, ast.Call):
        method = root.func if isinstance(root.func, ast.Attribute) and not is_measured(root.func) else None
        given = (
            [*root.args, *(k.value for k in root.keywords if k.arg != "out")] if last_name(root.func) != "len" else []
        )
        for part in [*([method.value] if method else []), *given]:
            yield from operands(program, part, wanted)
    elif not is_measured(root):
        for child in ast.iter_child_nodes(root):
            if isinstance(child, ast.expr):
                yield from operands(program, child, wanted)
