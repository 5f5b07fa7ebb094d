"""PyTorch tensors and modules that are on the wrong side."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from gpuwhy_repair import Candidate, Problem
from gpuwhy_repair.edits import listed
from gpuwhy_repair.py.flow import definitions, mentions, operands
from gpuwhy_repair.py.program import (
    Program,
    Rewrite,
    every,
    last_name,
    names,
    own_expressions,
    parameters,
)
from gpuwhy_repair.py.torch_containers import register_containers
from gpuwhy_repair.py.torch_following import follow_input, label, move_origin
from gpuwhy_repair.py.torch_moves import cast_in_place, keep_results
from gpuwhy_repair.py.torch_sides import Devices
from gpuwhy_repair.py.torch_targets import own_device, target


def move_origins(devices: Devices, roots: list[ast.expr], output: str) -> Iterator[Candidate]:
    program = devices.program
    rewrite, moved = Rewrite(program), []
    for made in dict.fromkeys(origin for root in roots for origin in devices.origins(root)):
        if isinstance(made, ast.Call) and devices.side(made) in ("tensor", "module"):
            move_origin(rewrite, devices, made, target(program, made, output))
            moved.append(label(program, made))
    yield from rewrite.offer(f"Put {listed(moved)} on the GPU")


def move_operands(devices: Devices, roots: list[ast.expr], output: str) -> Iterator[Candidate]:
    rewrite = Rewrite(devices.program)
    found = [
        part for root in roots if not devices.on_cpu(root) for part in operands(devices.program, root, devices.on_cpu)
    ]
    calls = [c for root in roots for c in every(root, ast.Call) if devices.side(c) == "gpu"]
    found = [part for part in found if not any(part in every(call, ast.expr) for call in calls)]
    for part in found:
        rewrite.call_method(part, f"to({target(devices.program, part, output)})")
    yield from rewrite.offer(
        f"Copy {listed(' '.join(devices.program.text(p).split()) for p in found)} to the GPU at the point of use"
    )


def batch_copy(loop: str, name: str, device: str) -> str:
    """A batch is a tensor, or by the way that the loop takes it apart, a dictionary or a list of them."""
    if re.search(rf"\b{name}\[['\"]|\*\*{name}\b", loop):
        return f"{{key: value.to({device}) for key, value in {name}.items()}}"
    if re.search(rf"\b{name}\[\d\]|, \w+ = {name}\s*$|\(\*{name}\b", loop, re.MULTILINE):
        return f"[part.to({device}) for part in {name}]"
    return f"{name}.to({device})"


def move_models_late(devices: Devices, statements: list[ast.stmt], output: str) -> Iterator[Candidate]:
    """A model that has given a result on the CPU moves only where it first meets the GPU's data."""
    program = devices.program
    rewrite, moved = Rewrite(program), []
    for statement in statements:
        for name in (n for root in own_expressions(statement) for n in every(root, ast.Name)):
            sides = {devices.side(origin) for origin in devices.origins(name)}
            used = any(
                isinstance(program.parent[n], (ast.Call, ast.Attribute)) and n.lineno < name.lineno
                for n in mentions(program, name)
            )
            if (
                isinstance(name.ctx, ast.Load)
                and sides == {"module"}
                and used
                and definitions(program, name, follow=False)
            ):
                rewrite.call_method(name, f"to({target(program, name, output)})")
                moved.append(name.id)
    yield from rewrite.offer(f"Move {listed(moved)} to the GPU after its use on the CPU")


def whole_copies(program: Program, move: ast.Call) -> set[str]:
    """The variable of `x = x.to(device)`."""
    statement = program.around(move, ast.Assign)
    subject = move.func.value if isinstance(move.func, ast.Attribute) else move
    return names(statement.targets[0]) & {subject.id} if statement and isinstance(subject, ast.Name) else set()


def batch_device(devices: Devices, loop: ast.For, output: str) -> str:
    """A function without a device of its own, that is given several models, follows each."""
    program, function = devices.program, devices.program.around(loop, ast.FunctionDef)
    if function and len(program.calls(function)) > 1 and not own_device(program, loop.iter):
        given = {p.arg for p in parameters(function)} - {"self"}
        for name in every(loop, ast.Name):
            layers = [o for o in devices.origins(name) if devices.side(o) == "gpu"]
            if name.id in given and devices.holds_module(name) and layers:
                return f"next({name.id}.parameters()).device"
    return target(program, loop.iter, output)


def move_batches(devices: Devices, statements: list[ast.stmt], output: str) -> Iterator[Candidate]:
    """A loader makes its batches on the CPU, so each is moved at the top of the loop."""
    program = devices.program
    rewrite, moved = Rewrite(program), []
    for loop in program.every(ast.For):
        inside = every(loop, ast.stmt)
        if any(s in inside for s in statements) and "loader" in map(devices.side, devices.origins(loop.iter)):
            counted = isinstance(loop.iter, ast.Call) and last_name(loop.iter.func) == "enumerate"
            variables = loop.target.elts[-1] if counted and isinstance(loop.target, ast.Tuple) else loop.target
            moved_here = {
                n for call in every(loop, ast.Call) if devices.moves(call) for n in whole_copies(program, call)
            }
            batch = [name.id for name in every(variables, ast.Name) if name.id not in {"_", *moved_here}]
            device = batch_device(devices, loop, output)
            copies = ", ".join(batch_copy(program.text(loop), name, device) for name in batch)
            if batch and copies not in program.text(loop):
                rewrite.wrap(loop.body[0], f"{', '.join(batch)} = {copies}{rewrite.separator(loop.body[0])}")
                moved += batch
    yield from rewrite.offer(f"Copy {listed(moved)} to the GPU for each batch")


def compare_on_host(devices: Devices, roots: list[ast.expr]) -> Iterator[Candidate]:
    """For a comparison of which the program copied only one side to the host."""
    program = devices.program
    rewrite = Rewrite(program)
    for call in (call for root in roots for call in every(root, ast.Call)):
        if last_name(call.func) in ("equal", "allclose", "isclose", "assert_close"):
            left = [
                a
                for a in call.args[:2]
                if not any(last_name(getattr(o, "func", o)) == "cpu" for o in devices.origins(a))
            ]
            if len(left) == 1 and len(call.args) > 1:
                rewrite.call_method(left[0], "cpu()")
    yield from rewrite.offer("Copy both sides of the comparison to the host")


def compares_on_host(problem: Problem) -> bool:
    """A program that compares with a result on the CPU needs its tensors there too."""
    return any(re.search(r"\.(?:cpu|numpy)\(\)", text) for text in problem.files.values())


def move_to_gpu(problem: Problem) -> Iterator[Candidate]:
    program = Program(problem.files)
    devices, statements = Devices(program), program.failing(problem.output)
    roots = [root for statement in statements for root in own_expressions(statement)]
    roots += [
        a.value for root in roots for a in every(root, ast.Attribute) if isinstance(a.value, (ast.Call, ast.BinOp))
    ]
    innermost = [root for statement in statements[:1] for root in own_expressions(statement)]
    ways = [move_origins(devices, roots, problem.output), move_operands(devices, innermost, problem.output)]
    if compares_on_host(problem):
        ways = [move_models_late(devices, statements, problem.output), *reversed(ways)]
    yield from keep_results(devices)
    yield from register_containers(devices, statements)
    yield from cast_in_place(devices, statements)
    yield from move_batches(devices, statements, problem.output)
    yield from compare_on_host(devices, innermost)
    for statement in statements[:1]:
        yield from follow_input(devices, statement)
    for way in ways:
        yield from way
