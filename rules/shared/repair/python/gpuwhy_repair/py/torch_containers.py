"""Layers and parameters that a plain list or dictionary hides from their module's `.to()`."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from gpuwhy_repair import Candidate
from gpuwhy_repair.edits import listed
from gpuwhy_repair.py.flow import MAX_DEPTH, additions, definitions, mentions, returned
from gpuwhy_repair.py.program import Program, Rewrite, every, last_name
from gpuwhy_repair.py.torch_sides import Devices

DICTIONARIES = ("dict", "OrderedDict")
# PyTorch's dictionaries refuse a key that holds a dot or names one of their attributes.
REFUSED = re.compile(r".*\..*|type|train|training|eval|forward|update|keys|values|items|to|float|half|double|apply|")


@dataclass
class Container:
    node: ast.expr
    shape: str
    values: list[ast.expr] = field(default_factory=list)
    keys: list[ast.expr] = field(default_factory=list)
    uses: list[ast.expr] = field(default_factory=list)
    holds: str = ""


def literal(node: ast.expr) -> Container | None:
    """The plain container that an expression builds."""
    if isinstance(node, (ast.List, ast.Tuple)):
        return Container(node, "List", list(node.elts))
    if isinstance(node, (ast.ListComp, ast.GeneratorExp)):
        return Container(node, "List", [node.elt])
    if isinstance(node, ast.Dict):
        return Container(node, "Dict", list(node.values), [key for key in node.keys if key])
    if isinstance(node, ast.DictComp):
        return Container(node, "Dict", [node.value], [node.key])
    if isinstance(node, ast.BinOp):
        parts = [part for side in (node.left, node.right) if (part := literal(side))]
        return Container(node, parts[0].shape, [v for p in parts for v in p.values]) if parts else None
    if not isinstance(node, ast.Call) or last_name(node.func) not in ("list", "tuple", *DICTIONARIES):
        return None
    given = node.args[0] if node.args else None
    zipped = isinstance(given, ast.Call) and last_name(given.func) == "zip"
    inner = (
        literal(given.args[-1] if isinstance(given, ast.Call) and zipped and given.args else given) if given else None
    )
    values, keys = (inner.values, inner.keys) if inner else ([], [])
    if last_name(node.func) not in DICTIONARIES:
        return Container(node, "List", values)
    if inner and inner.shape == "List" and not zipped:
        pairs = [v.elts for v in values if isinstance(v, ast.Tuple) and len(v.elts) == 2]
        keys, values = [key for key, _ in pairs], [value for _, value in pairs]
    return Container(node, "Dict", values + [k.value for k in node.keywords], keys)


def hidden(devices: Devices, node: ast.expr, uses: list[ast.expr], depth: int = 0) -> tuple[str, list[Container]]:
    """`Module` or `Parameter` for what an expression holds at the bottom, and the plain containers on the way there."""
    program = devices.program
    if depth > MAX_DEPTH:
        return "", []
    if devices.is_module(node):
        return "Module", []
    if isinstance(node, ast.Call) and last_name(node.func) == "Parameter":
        return "Parameter", []
    if container := literal(node):
        container.uses = uses
        for key, value in (added for use in uses for added in additions(program, use)):
            container.values.append(value)
            container.keys += [key] if key and container.shape == "Dict" else []
        below = [s for use in uses if isinstance(s := program.parent[use], ast.Subscript) and s.value is use]
        inner = [hidden(devices, value, list(below), depth + 1) for value in container.values]
        kinds = {"Module" if containers else kind for kind, containers in inner if kind}
        functions = any(isinstance(v, ast.Lambda) or program.dotted(v) for v in container.values)
        if len(kinds) != 1 or functions:
            return "", []
        container.holds = kinds.pop()
        return container.holds, [container, *(c for _, containers in inner for c in containers)]
    sources: list[ast.expr] = []
    if isinstance(node, ast.Name):
        sources, uses = definitions(program, node), uses + mentions(program, node)
    elif isinstance(node, ast.IfExp):
        sources = [node.body, node.orelse]
    elif isinstance(node, ast.Starred):
        return hidden(devices, node.value, [], depth + 1)[0], []
    elif isinstance(node, ast.Call):
        sources = node.args[:1] if last_name(node.func) in ("deepcopy", "weight_norm") else returned(program, node)
    found = [hidden(devices, source, uses, depth + 1) for source in sources]
    return next((kind for kind, _ in found if kind), ""), [c for _, containers in found for c in containers]


def is_number(program: Program, key: ast.expr, depth: int = 0) -> bool:
    if isinstance(key, ast.Constant):
        return isinstance(key.value, (int, float))
    if isinstance(key, ast.Call):
        return last_name(key.func) in ("range", "len", "int")
    parts = key.elts if isinstance(key, (ast.List, ast.Tuple)) else definitions(program, key)
    parts = [key.left] if isinstance(key, ast.BinOp) else parts
    return depth < MAX_DEPTH and any(is_number(program, part, depth + 1) for part in parts)


def looked_up(program: Program, container: Container) -> tuple[list[ast.expr], set[str]]:
    """The keys that a dictionary is asked for, and the methods that it is used by; `keys` stands for a loop too."""
    keys, methods = [], set()
    for use in container.uses:
        user = program.parent[use]
        if isinstance(user, ast.Subscript) and user.value is use:
            keys.append(user.slice)
        elif isinstance(user, ast.Compare) and isinstance(user.ops[0], (ast.In, ast.NotIn)):
            keys.append(user.left)
        elif isinstance(user, ast.Attribute):
            methods.add(user.attr)
        elif isinstance(user, (ast.For, ast.comprehension)):
            methods.add("keys")
    return keys, methods


def register(rewrite: Rewrite, containers: list[Container]) -> bool:
    """False, with no edit, if the program needs what only a plain dictionary gives: `get`, or keys of any kind."""
    program = rewrite.program
    numbered = [c for c in containers if any(is_number(program, key) for key in c.keys)]
    for container in containers:
        keys, methods = looked_up(program, container)
        texts = [k.value for k in container.keys + keys if isinstance(k, ast.Constant) and isinstance(k.value, str)]
        if any(map(REFUSED.fullmatch, texts)):
            return False
        if (container in numbered and methods & {"keys", "items"}) or (
            container.holds == "Module" and "get" in methods
        ):
            return False
    for container in containers:
        node, (keys, methods) = container.node, looked_up(program, container)
        name = f"{rewrite.module(node, 'torch.nn', 'nn')}.{container.holds}{container.shape}"
        if program.text(node) in ("[]", "{}", "list()", "dict()"):
            rewrite.put(node, f"{name}()")
        elif isinstance(node, ast.Tuple) and not program.text(node).startswith("("):
            rewrite.wrap(node, f"{name}([", "])")
        else:
            # ParameterDict sorts the keys of a dictionary, but not pairs.
            ordered = name.endswith("ParameterDict") and methods & {"keys", "values", "items"}
            rewrite.wrap(node, f"{name}(", ".items())" if ordered else ")")
        for key in container.keys + keys if container in numbered else []:
            rewrite.put(key, f'"{key.value!r}"' if isinstance(key, ast.Constant) else f"str({program.text(key)})")
    return True


def register_containers(devices: Devices, statements: list[ast.stmt]) -> Iterator[Candidate]:
    program = devices.program
    rewrite, attributes, kinds = Rewrite(program), [], []
    for owner in program.every(ast.ClassDef):
        for target in every(owner, ast.Attribute) if owner.name in devices.module_classes else []:
            store = program.parent[target]
            is_stored = isinstance(target.ctx, ast.Store) and last_name(target.value) == "self"
            if is_stored and isinstance(store, (ast.Assign, ast.AnnAssign)) and store.value:
                containers = hidden(devices, store.value, mentions(program, target))[1]
                if containers and register(rewrite, containers):
                    attributes.append(target)
                    kinds += [f"nn.{c.holds}{c.shape}" for c in containers]
    scopes = [program.around(statement, ast.FunctionDef) or statement for statement in statements]
    used = {node.attr for scope in scopes for node in every(scope, ast.Attribute)}
    if not statements or used & {target.attr for target in attributes}:
        yield from rewrite.offer(f"Register {listed(map(program.text, attributes))} with {listed(kinds)}")
