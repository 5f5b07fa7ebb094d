"""Tensors on the CPU that a Triton kernel is given."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from gpuwhy_repair import Candidate, Problem
from gpuwhy_repair.edits import listed
from gpuwhy_repair.py.program import (
    Program,
    Rewrite,
    argument,
    every,
    last_name,
    names,
    parameters,
)
from gpuwhy_repair.py.torch_devices import compares_on_host, move_origins
from gpuwhy_repair.py.torch_sides import Devices
from gpuwhy_repair.py.torch_targets import target


def only_loads(kernel: ast.FunctionDef, parameter: str) -> bool:
    """Whether a Triton kernel uses a pointer for nothing but `tl.load`."""
    loaded = [
        node for call in every(kernel, ast.Call) if last_name(call.func) == "load" for node in every(call, ast.Name)
    ]
    pointers = {parameter}
    for store in every(kernel, ast.Assign):
        if any(node.id in pointers and node not in loaded for node in every(store.value, ast.Name)):
            pointers |= names(store.targets[0])
    given = [node for call in every(kernel, ast.Call) for node in every(call, ast.Name) if node not in loaded]
    return not any(node.id in pointers for node in given)


def move_kernel_arguments(problem: Problem) -> Iterator[Candidate]:
    """A copy at the launch would lose what the kernel writes, but leaves an input on the CPU for a comparison there."""
    program = Program(problem.files)
    devices, rewrite = Devices(program), Rewrite(program)
    launches = [call for call in program.every(ast.Call) if isinstance(call.func, ast.Subscript)]
    strays = [
        (value, only_loads(kernel, parameter.arg))
        for call in launches
        for kernel in program.every(ast.FunctionDef)
        if kernel.name == last_name(call.func)
        for parameter in parameters(kernel)
        if (value := argument(call, kernel, parameter.arg)) and devices.on_cpu(value)
    ]
    if compares_on_host(problem) and all(is_input for _, is_input in strays):
        for value, _ in strays:
            rewrite.call_method(value, f"to({target(program, value, problem.output)})")
        yield from rewrite.offer(f"Copy {listed(program.text(value) for value, _ in strays)} to the GPU for the kernel")
    roots = [value for call in launches for value in [*call.args, *(k.value for k in call.keywords)]]
    yield from move_origins(devices, roots, problem.output)
