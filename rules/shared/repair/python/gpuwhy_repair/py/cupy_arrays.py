"""NumPy arrays where CuPy needs its own, and the reverse."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from gpuwhy_repair import Candidate, Problem
from gpuwhy_repair.edits import listed
from gpuwhy_repair.py.flow import elements, operands, origins
from gpuwhy_repair.py.program import Program, Rewrite, every, last_name, own_expressions

SCALARS = {"dtype", "bool_", "finfo", "iinfo", "float16", "float32", "float64", "complex64", "complex128"}
SCALARS |= {f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)}
# NumPy hands these to CuPy or returns a scalar for a scalar, so their arguments decide.
ELEMENTWISE = {"sqrt", "exp", "log", "log2", "sin", "cos", "abs", "ceil", "floor", "sum", "mean", "max", "min", "prod"}


def side(program: Program, node: ast.expr) -> str | None:
    if not isinstance(node, ast.Call):
        return None
    library, name = program.dotted(node.func).partition(".")[0], last_name(node.func)
    if name == "asnumpy" or (name == "get" and not node.args):
        return "host"
    if name in SCALARS:
        return "scalar"
    if library in ("cupy", "cupyx"):
        return "gpu"
    return "host" if library in ("numpy", "scipy") and name not in ELEMENTWISE else None


def sides(program: Program, node: ast.expr) -> set[str | None]:
    return {side(program, origin) for origin in origins(program, node, lambda n: side(program, n))} - {"scalar"}


def is_converted(program: Program, node: ast.expr) -> bool:
    call = program.parent[node]
    return isinstance(call, ast.Call) and program.dotted(call.func) in ("cupy.asarray", "cupy.array")


def move_to_gpu(problem: Problem) -> Iterator[Candidate]:
    program = Program(problem.files)

    def on_host(node: ast.expr) -> bool:
        mixed = isinstance(node, ast.Call) and any("gpu" in sides(program, a) for a in node.args)
        return sides(program, node) == {"host"} and not mixed

    for statement in program.failing(problem.output)[:2]:
        found = [part for root in own_expressions(statement) for part in operands(program, root, on_host)]
        found = [part for part in found if not is_converted(program, part)]
        at_use, at_origin = Rewrite(program), Rewrite(program)
        for part in found:
            at_use.wrap(part, f"{at_use.module(part, 'cupy', 'cp')}.asarray(", ")")
            for made in origins(program, part, lambda n: side(program, n) == "host"):
                if ".random." not in program.text(made):
                    at_origin.wrap(made, f"{at_origin.module(made, 'cupy', 'cp')}.asarray(", ")")
        moved = listed(" ".join(program.text(part).split()) for part in found)
        # The copy at the point of use keeps the NumPy array for a reference result, but loses what a kernel writes.
        is_launch = isinstance(statement, ast.Expr) and not re.match(r"print|[\w.]*assert", program.text(statement))
        if not is_launch:
            yield from at_use.offer(f"Copy {moved} to the GPU with cupy.asarray")
        if is_launch or at_origin.changed() != at_use.changed():
            yield from at_origin.offer(f"Keep {moved} on the GPU from the start")


def convert_explicitly(problem: Problem) -> Iterator[Candidate]:
    """The program asked for a NumPy array; the copy that this takes is written out."""
    program = Program(problem.files)
    rewrite, found = Rewrite(program), []
    for statement in program.failing(problem.output)[:1]:
        for call in (call for root in own_expressions(statement) for call in every(root, ast.Call)):
            if (
                program.dotted(call.func).partition(".")[0] not in ("", "cupy", "cupyx")
                and last_name(call.func) not in ELEMENTWISE
            ):
                found += [
                    part
                    for whole in call.args
                    for given in elements(program, whole) or [whole]
                    for part in operands(program, given, lambda n: "gpu" in sides(program, n))
                ]
        for subscript in (s for root in own_expressions(statement) for s in every(root, ast.Subscript)):
            if sides(program, subscript.value) == {"host"}:
                found += operands(program, subscript.slice, lambda n: "gpu" in sides(program, n))
        if isinstance(statement, ast.Assign) and isinstance(statement.targets[0], ast.Subscript):
            if sides(program, statement.targets[0].value) == {"host"} and "gpu" in sides(program, statement.value):
                found.append(statement.value)
    for part in found:
        rewrite.wrap(part, f"{rewrite.module(part, 'cupy', 'cp')}.asnumpy(", ")")
    yield from rewrite.offer(
        f"Copy {listed(' '.join(program.text(p).split()) for p in found)} to the host with cupy.asnumpy"
    )
