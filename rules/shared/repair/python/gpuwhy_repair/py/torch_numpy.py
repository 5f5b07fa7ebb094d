"""PyTorch tensors that NumPy is given while they are on the GPU."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from gpuwhy_repair import Candidate, Problem
from gpuwhy_repair.py.flow import elements
from gpuwhy_repair.py.program import (
    Program,
    Rewrite,
    every,
    last_name,
    own_expressions,
)
from gpuwhy_repair.py.torch_sides import Devices


def copy_for_numpy(problem: Problem) -> Iterator[Candidate]:
    program = Program(problem.files)
    devices, rewrite = Devices(program), Rewrite(program)
    copy = "detach().cpu()" if re.search(r"grad|\bnn\b", problem.output + "".join(problem.files.values())) else "cpu()"

    def on_gpu(node: ast.expr) -> bool:
        to_host = any(
            last_name(call.func) == "numpy" or program.dotted(call.func).startswith("numpy.")
            for call in every(node, ast.Call)
        )
        return not to_host and any(
            devices.side(o) == "gpu" and ".cpu()" not in program.text(o) for o in devices.origins(node)
        )

    for call in (
        call
        for statement in program.failing(problem.output)[:1]
        for root in own_expressions(statement)
        for call in every(root, ast.Call)
    ):
        if isinstance(call.func, ast.Attribute) and call.func.attr == "numpy":
            held = program.text(call.func.value)
            if not held.endswith((".cpu()", ".detach()")) or (".cpu()" not in held):
                rewrite.call_method(call.func.value, "cpu()" if held.endswith(".detach()") else copy)
            elif ".detach()" not in held and "requires grad" in problem.output:
                rewrite.call_method(call.func.value, "detach()")
        elif program.dotted(call.func).partition(".")[0] not in ("", "torch"):
            for given in (value for whole in call.args for value in elements(program, whole) or [whole]):
                if (
                    on_gpu(given)
                    and ".numpy()" not in program.text(given)
                    and not isinstance(given, (ast.List, ast.Tuple))
                ):
                    rewrite.call_method(given, f"{copy}.numpy()")
    yield from rewrite.offer("Copy the tensor to the host before NumPy reads it")
