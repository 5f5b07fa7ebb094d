"""Moves that a PyTorch program writes, but that do not do what they seem to."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from gpuwhy_repair import Candidate
from gpuwhy_repair.edits import listed
from gpuwhy_repair.py.flow import mentions, origins
from gpuwhy_repair.py.program import Program, Rewrite, every, keyword, last_name, own_expressions
from gpuwhy_repair.py.torch_sides import Devices

CASTS = {"Float": "float", "Double": "double", "Half": "half", "Long": "long", "Int": "int", "Bool": "bool"}
CASTS |= {"Byte": "byte", "Short": "short"}
CONVERSIONS = {"to", "cuda", "type", "contiguous", "detach", "pin_memory", *CASTS.values()}


def moved_subject(devices: Devices, node: ast.expr) -> ast.expr | None:
    """The tensor of `x.to(device)`, or of a chain of conversions with such a move, if it can take the result."""
    moves = False
    while isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.func.attr in CONVERSIONS:
        moves, node = moves or devices.moves(node), node.func.value
    if not moves or not isinstance(node, (ast.Name, ast.Attribute, ast.Subscript)) or devices.holds_module(node):
        return None
    # The copy of a leaf is no leaf, and would not be trained.
    made = [call for call in devices.origins(node) if isinstance(call, ast.Call)]
    if any(keyword(call, "requires_grad") or last_name(call.func) == "Parameter" for call in made):
        return None
    return node if not isinstance(node, ast.Name) or is_local(devices.program, node) else None


def is_local(program: Program, name: ast.Name) -> bool:
    """Whether an assignment here would change the variable that the name stands for."""
    function = program.around(name, ast.FunctionDef)
    if not function:
        return True
    bound = [a.arg for a in every(function, ast.arg)] + [n for g in every(function, ast.Global) for n in g.names]
    return name.id in bound + [n.id for n in every(function, ast.Name) if isinstance(n.ctx, ast.Store)]


def store_back(program: Program, move: ast.expr, element: ast.expr, target: ast.expr, over: ast.expr) -> str | None:
    """The statement that moves each element of what a loop runs over."""
    text, variable = program.text(move), program.text(element)
    if isinstance(over, ast.Call) and isinstance(over.func, ast.Attribute) and over.func.attr in ("values", "items"):
        whole = program.text(over.func.value)
        key = program.text(target.elts[0]) if isinstance(target, ast.Tuple) else "key"
        return f"{whole} = {{{key}: {text} for {key}, {variable} in {whole}.items()}}"
    if not isinstance(target, ast.Name):
        return None
    if isinstance(over, (ast.Tuple, ast.List)):
        if not over.elts or not all(isinstance(e, (ast.Name, ast.Attribute, ast.Subscript)) for e in over.elts):
            return None
        items = [program.text(e) for e in over.elts]
        return f"{', '.join(items)} = {', '.join(item + text[len(variable) :] for item in items)}"
    whole = program.text(over)
    return f"{whole} = [{text} for {variable} in {whole}]" if isinstance(over, (ast.Name, ast.Attribute)) else None


def keep_in_loop(rewrite: Rewrite, devices: Devices, statement: ast.Expr) -> list[str]:
    """For a loop or comprehension that does nothing but move its variable."""
    program, value, outer = rewrite.program, statement.value, rewrite.program.parent[statement]
    if isinstance(value, ast.ListComp) and len(value.generators) == 1 and not value.generators[0].ifs:
        whole: ast.stmt = statement
        move, target, over = value.elt, value.generators[0].target, value.generators[0].iter
    elif isinstance(outer, ast.For) and outer.body == [statement] and not outer.orelse:
        whole, move, target, over = outer, value, outer.target, outer.iter
    else:
        return []
    element = moved_subject(devices, move)
    if isinstance(element, ast.Name) and (text := store_back(program, move, element, target, over)):
        rewrite.put(whole, text)
        return text.partition(" = ")[0].split(", ")
    return []


def keep_results(devices: Devices) -> Iterator[Candidate]:
    """A module moves in place, but a tensor's `.to()` returns a copy."""
    program = devices.program
    rewrite, kept = Rewrite(program), []
    for statement in program.every(ast.Expr):
        if looped := keep_in_loop(rewrite, devices, statement):
            kept += looped
            continue
        moves = statement.value.elts if isinstance(statement.value, ast.Tuple) else [statement.value]
        subjects = [subject for move in moves if (subject := moved_subject(devices, move))]
        targets = [entry(program, subject) for subject in subjects]
        if subjects and len(subjects) == len(moves):
            rewrite.wrap(statement, f"{', '.join(targets)} = ")
            kept += targets
    yield from rewrite.offer(f"Assign the result of moving {listed(kept)}")


def entry(program: Program, subject: ast.expr) -> str:
    """Where a copy belongs: for the value of `items()` or `enumerate()` that the loop reads no more, in its container."""
    loop, text = program.around(subject, ast.For), program.text(subject)
    if not loop or not isinstance(loop.target, ast.Tuple) or not isinstance(loop.iter, ast.Call):
        return text
    call, (key, *rest) = loop.iter, loop.target.elts
    later = [n for n in mentions(program, subject) if subject.lineno < n.lineno <= (loop.end_lineno or 0)]
    if later or list(map(program.text, rest)) != [text]:
        return text
    if isinstance(call.func, ast.Attribute) and call.func.attr == "items":
        return f"{program.text(call.func.value)}[{program.text(key)}]"
    listing = last_name(call.func) == "enumerate" and len(call.args) == 1
    return f"{program.text(call.args[0])}[{program.text(key)}]" if listing else text


def cpu_cast(program: Program, node: ast.expr) -> str | None:
    """The method that does the work of `.type(torch.FloatTensor)` without its move to the CPU."""
    if not isinstance(node, ast.Call) or last_name(node.func) != "type" or len(node.args) != 1:
        return None
    given = node.args[0]
    name = str(given.value) if isinstance(given, ast.Constant) else program.dotted(given)
    match = re.fullmatch(r"torch\.(\w+)Tensor", name)
    return CASTS.get(match[1]) if match and isinstance(node.func, ast.Attribute) else None


def cast_in_place(devices: Devices, statements: list[ast.stmt]) -> Iterator[Candidate]:
    program = devices.program
    rewrite, methods = Rewrite(program), []
    for root in (root for statement in statements for root in own_expressions(statement)):
        for call in origins(program, root, lambda node: cpu_cast(program, node)):
            if isinstance(call, ast.Call) and isinstance(call.func, ast.Attribute):
                start = program.offsets(call.func)[1] - len("type")
                rewrite.replace(program.file[call], start, program.offsets(call)[1], f"{cpu_cast(program, call)}()")
                methods.append(f".{cpu_cast(program, call)}()")
    yield from rewrite.offer(f"Convert with {listed(methods)}, which keeps the tensor on its device")
