"""What a PyTorch program calls its device at some place."""

from __future__ import annotations

import ast
import re

from gpuwhy_repair.py.flow import definitions, passed
from gpuwhy_repair.py.program import Program, every, keyword, last_name, parameters

NAME = re.compile(r"(?!cpu|host|use_|on_|is_)(?:\w*_)?device", re.IGNORECASE)
VALUE = re.compile(r"torch\.device\(|f?['\"]cuda|[\w.()]+\.device$")
CPU = re.compile(r"None|(?:torch\.device\()?['\"]cpu['\"]\)?")
SETTINGS = {"args", "opt", "opts", "options", "cfg", "config", "settings"}


def is_device(program: Program, name: str, values: list[ast.expr]) -> bool:
    texts = [program.text(value) for value in values]
    if texts and all(CPU.fullmatch(text) for text in texts):
        return False
    return bool(NAME.fullmatch(name)) or (bool(texts) and all(VALUE.match(text) for text in texts))


def device_parameter(program: Program, function: ast.FunctionDef) -> str | None:
    found = (p.arg for p in parameters(function) if is_device(program, p.arg, passed(program, function, p.arg)))
    return next(found, None)


def given_as_device(root: ast.AST) -> list[ast.expr]:
    calls = every(root, ast.Call)
    moves = [call.args[0] for call in calls if last_name(call.func) == "to" and call.args]
    return moves + [value for call in calls if (value := keyword(call, "device"))]


def stored(program: Program, scope: ast.FunctionDef | ast.Module, line: int) -> list[ast.expr]:
    """The variables and attributes that a scope itself assigns before a line, the latest first."""
    owner = scope if isinstance(scope, ast.FunctionDef) else None
    found = [s.targets[0] for s in every(scope, ast.Assign)]
    found += [s.target for s in every(scope, ast.stmt) if isinstance(s, (ast.AnnAssign, ast.For))]
    found = [t for t in found if t.lineno < line and program.around(t, ast.FunctionDef) is owner]
    return sorted((t for t in found if owner or not program.around(t, ast.ClassDef)), key=lambda t: -t.lineno)


def variable(program: Program, scope: ast.FunctionDef | ast.Module, line: int) -> str | None:
    """A scope's own name for the device: a variable or parameter, or else the `device` of its settings."""
    targets = [t for t in stored(program, scope, line) if isinstance(t, (ast.Name, ast.Attribute))]
    for target in targets:
        value = getattr(program.parent[target], "value", None)
        if is_device(program, last_name(target), [value] if value else []):
            return program.text(target)
    names = {target.id for target in targets if isinstance(target, ast.Name)}
    if isinstance(scope, ast.FunctionDef):
        if found := device_parameter(program, scope):
            return found
        names |= {p.arg for p in parameters(scope)}
    for given in (given for module in program.modules.values() for given in given_as_device(module)):
        if (
            isinstance(given, ast.Attribute)
            and NAME.fullmatch(given.attr)
            and program.text(given.value) in names & SETTINGS
        ):
            return program.text(given)
    return None


def attribute(program: Program, method: ast.FunctionDef) -> str | None:
    """The device that a method's object holds, as `self.device` or `self.config.device`."""
    owner = program.parent[method]
    if not isinstance(owner, ast.ClassDef) or method.name == "__init__" or not parameters(method):
        return None
    stores: list[ast.expr] = [a for a in every(owner, ast.Attribute) if isinstance(a.ctx, ast.Store)]
    for node in given_as_device(owner) + stores:
        if re.fullmatch(rf"self\.(?:(?:{'|'.join(SETTINGS)})\.)?\w+", program.text(node)):
            if is_device(program, last_name(node), definitions(program, node)):
                return program.text(node)
    return None


def own_device(program: Program, near: ast.expr) -> str | None:
    """The nearest name for the device that is in scope."""
    function, line = program.around(near, ast.FunctionDef), near.lineno
    used = given_as_device(function) if function else []
    while function:
        if found := variable(program, function, line) or attribute(program, function):
            return found
        function = program.around(function, ast.FunctionDef)
    module = program.modules[program.file[near]]
    # A global that is imported, or assigned further down, is known to be there if the function reads it.
    used += [node for node in given_as_device(module) if program.dotted(node)]
    outer = [n for n in used if program.dotted(n) or (isinstance(n, ast.Name) and is_global(program, n))]
    found = next((program.text(n) for n in outer if is_device(program, last_name(n), definitions(program, n))), None)
    return variable(program, module, line) or found


def is_global(program: Program, name: ast.Name) -> bool:
    values = definitions(program, name, follow=False)
    return bool(values) and not any(program.around(value, ast.FunctionDef) for value in values)


def target(program: Program, near: ast.expr, output: str) -> str:
    """The program's own name for the device where one is in scope, since that may also be the CPU; or else a literal."""
    other = re.search(r"cuda:[1-9]\d*", output)
    return own_device(program, near) or f'"{other[0] if other else "cuda"}"'
