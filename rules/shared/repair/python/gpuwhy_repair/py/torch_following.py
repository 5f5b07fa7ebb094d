"""Keeps a function's own tensors on the device of its input, so that it works on any device."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from gpuwhy_repair import Candidate
from gpuwhy_repair.edits import listed
from gpuwhy_repair.py.flow import callees, definitions, operands, origins, passed, returned
from gpuwhy_repair.py.program import (
    Program,
    Rewrite,
    argument,
    every,
    keyword,
    last_name,
    own_expressions,
    parameters,
)
from gpuwhy_repair.py.torch_sides import FACTORIES, RANDOM, Devices
from gpuwhy_repair.py.torch_targets import device_parameter


def label(program: Program, node: ast.expr) -> str:
    statement = program.around(node, ast.stmt)
    if isinstance(statement, ast.Assign) and not isinstance(statement.targets[0], ast.Tuple):
        return program.text(statement.targets[0])
    return " ".join(program.text(node).split())[:40]


def move_origin(rewrite: Rewrite, devices: Devices, made: ast.Call, device: str) -> None:
    name, given = last_name(made.func), keyword(made, "device")
    if given:
        rewrite.put(given, device)
    elif not devices.is_module(made) and (name in FACTORIES or (name in RANDOM and keyword(made, "requires_grad"))):
        rewrite.add_argument(made, f"device={device}")
    else:
        rewrite.call_method(made, f"to({device})")


def device_of(devices: Devices, use: ast.expr) -> str | None:
    """How to ask a tensor or a module for its device; None for a dictionary or list of them."""
    text = devices.program.text(use)
    if devices.holds_module(use):
        return f"next({text}.parameters()).device"
    built = any(isinstance(v, (ast.Dict, ast.DictComp, ast.List, ast.ListComp)) for v in devices.aliases(use))
    return None if built else f"{text}.device"


def make_in_helper(rewrite: Rewrite, devices: Devices, call: ast.Call, made: list[ast.expr], device: str) -> None:
    """Has a helper's result on the device once, for all its uses."""
    program, helper = devices.program, callees(devices.program, call)[0]
    own = [m for m in made if isinstance(m, ast.Call) and program.around(m, ast.FunctionDef) is helper]
    parameter = device_parameter(program, helper) or next(
        (p.arg for p in parameters(helper) if p.arg == "device"), None
    )
    inputs = [
        p.arg
        for p in parameters(helper)
        if (given := passed(program, helper, p.arg))
        and all(device_of(devices, g) == f"{program.text(g)}.device" for g in given)
        and all("gpu" in map(devices.side, devices.origins(g)) or f"{program.text(g)}.device" == device for g in given)
    ]
    if own == made and parameter:
        if not argument(call, helper, parameter):
            rewrite.add_argument(call, f"{parameter}={device}")
        inside = parameter
    elif own == made and inputs:
        inside = f"{inputs[0]}.device"
    elif own == made and any(isinstance(value, (ast.Tuple, ast.List)) for value in returned(program, call)):
        rewrite.add_parameter(helper, "device=None")
        rewrite.add_argument(call, f"device={device}")
        inside = "device"
    else:
        rewrite.call_method(call, f"to({device})")
        return
    for tensor in own:
        move_origin(rewrite, devices, tensor, inside)


def follow_input(devices: Devices, statement: ast.stmt) -> Iterator[Candidate]:
    """A function's own tensors go where its input is, and a module's with the module."""
    program, function = devices.program, devices.program.around(statement, ast.FunctionDef)
    if not function:
        return
    given = [p.arg for p in parameters(function) if p.arg != "self"]

    def is_here(node: ast.expr) -> bool:
        return program.around(node, ast.FunctionDef) is function

    def is_input(node: ast.expr) -> bool:
        named = isinstance(node, ast.Name) and node.id in given
        return named and is_here(node) and not definitions(program, node, follow=False)

    def helps(node: ast.expr) -> bool:
        return (
            isinstance(node, ast.Call)
            and is_here(node)
            and bool(returned(program, node))
            and left_behind(devices, node)
        )

    def nearest(node: ast.expr) -> list[ast.expr]:
        return origins(program, node, lambda n: is_input(n) or helps(n) or devices.side(n))

    roots = list(own_expressions(statement))
    roots += [subscript.slice for root in roots for subscript in every(root, ast.Subscript)]
    found = [origin for root in roots for origin in nearest(root)]
    inputs = [o for o in found if is_input(o) and "gpu" in map(devices.side, devices.origins(o))]
    if function.name == "forward":
        inputs += [name for name in every(function, ast.Name) if [name.id] == given[:1]]
    inputs.sort(key=devices.holds_module)
    anchor, device = next(((program.text(o), d) for o in inputs if (d := device_of(devices, o))), ("", ""))
    rewrite, moved, strays = Rewrite(program), [], set()
    for made in dict.fromkeys(found) if anchor else ():
        if not isinstance(made, ast.Call):
            continue
        if helps(made):
            make_in_helper(rewrite, devices, made, devices.origins(made), device)
        elif devices.side(made) not in ("tensor", "module"):
            continue
        elif is_here(made):
            move_origin(rewrite, devices, made, device)
        else:
            buffers = [] if devices.is_module(made) else register_buffer(rewrite, devices, made)
            moved += buffers
            strays |= set() if buffers or devices.is_module(made) else {made}
            continue
        moved.append(program.text(made) if label(program, made) in given else label(program, made))

    def is_stray(node: ast.expr) -> bool:
        return bool(nearest(node)) and strays.issuperset(nearest(node)) and not devices.gathers(node)

    for root in own_expressions(statement):
        for part in operands(program, root, is_stray):
            rewrite.call_method(part, f"to({device})")
            moved.append(" ".join(program.text(part).split()))
    yield from rewrite.offer(f"Keep {listed(moved)} on the device of {anchor}")


def left_behind(devices: Devices, call: ast.Call) -> bool:
    """Whether a helper's result is made on the CPU, as it also is where the call leaves out the helper's device."""
    helper = callees(devices.program, call)[0]
    omitted = {p.arg for p in parameters(helper) if not argument(call, helper, p.arg)}
    made = devices.origins(call)
    defaults = [isinstance(m, ast.Call) and last_name(keyword(m, "device") or m) in omitted for m in made]
    return bool(made) and all(default or devices.side(m) == "tensor" for m, default in zip(made, defaults))


def register_buffer(rewrite: Rewrite, devices: Devices, made: ast.expr) -> list[str]:
    """Makes buffers of the attributes that hold this tensor. They stay out of `state_dict`, as they were."""
    program, owner = devices.program, devices.program.around(made, ast.ClassDef)
    buffers = []
    for store in every(owner, ast.Assign) if owner and owner.name in devices.module_classes else ():
        target, method = store.targets[0], program.around(store, ast.FunctionDef)
        if not (isinstance(target, ast.Attribute) and method and method.name == "__init__"):
            continue
        holds = made in devices.origins(store.value) and devices.on_cpu(store.value)
        if holds and not isinstance(store.value, (ast.List, ast.ListComp, ast.Dict)):
            value = program.text(store.value)
            rewrite.put(store, f'self.register_buffer("{target.attr}", {value}, persistent=False)')
            buffers.append(program.text(target))
    return buffers
