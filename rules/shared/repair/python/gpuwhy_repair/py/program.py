"""A Python program as syntax trees, with edits that leave the rest of the text alone."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from typing import TypeVar, Union

from gpuwhy_repair.edits import Edits, indentation, starts_line

Node = TypeVar("Node", bound=ast.AST)
Placed = Union[ast.expr, ast.stmt, ast.arg, ast.keyword]
FRAME = re.compile(r'File "([^"]+)", line (\d+)')


def parameters(function: ast.FunctionDef) -> list[ast.arg]:
    return [*function.args.posonlyargs, *function.args.args, *function.args.kwonlyargs]


def every(root: ast.AST, kind: type[Node]) -> list[Node]:
    return [node for node in ast.walk(root) if isinstance(node, kind)]


def names(root: ast.AST) -> set[str]:
    return {node.id for node in every(root, ast.Name)}


def last_name(node: ast.expr) -> str:
    """The `c` of `a.b.c`, or of `c[grid]`."""
    if isinstance(node, ast.Subscript):
        return last_name(node.value)
    return node.attr if isinstance(node, ast.Attribute) else node.id if isinstance(node, ast.Name) else ""


def keyword(call: ast.Call, name: str) -> ast.expr | None:
    return next((k.value for k in call.keywords if k.arg == name), None)


def argument(call: ast.Call, function: ast.FunctionDef, name: str) -> ast.expr | None:
    """What a call passes for a parameter."""
    order = [p.arg for p in parameters(function) if p.arg not in ("self", "cls")]
    position = order.index(name) if name in order else len(call.args)
    if position < len(call.args) and not any(isinstance(a, ast.Starred) for a in call.args[: position + 1]):
        return call.args[position]
    return keyword(call, name)


class Program:
    def __init__(self, files: dict[str, str]) -> None:
        self.files = files
        self.modules: dict[str, ast.Module] = {}
        self.parent: dict[ast.AST, ast.AST] = {}
        self.file: dict[ast.AST, str] = {}
        self._imports: dict[str, dict[str, str]] = {}
        for name, text in files.items():
            try:
                if name.endswith(".py"):
                    self._read(name, ast.parse(text))
            except SyntaxError:
                continue  # a file that the program never imported

    def _read(self, name: str, module: ast.Module) -> None:
        self.modules[name] = module
        imports = self._imports[name] = {}
        for node in ast.walk(module):
            self.file[node] = name
            self.parent.update(dict.fromkeys(ast.iter_child_nodes(node), node))
            if isinstance(node, ast.Import):
                imports.update((a.asname, a.name) if a.asname else (a.name.split(".")[0],) * 2 for a in node.names)
            elif isinstance(node, ast.ImportFrom):
                imports.update((a.asname or a.name, f"{node.module}.{a.name}") for a in node.names)

    def every(self, kind: type[Node]) -> list[Node]:
        return [node for node in self.file if isinstance(node, kind)]

    def around(self, node: ast.AST, kind: type[Node]) -> Node | None:
        while node in self.parent:
            node = self.parent[node]
            if isinstance(node, kind):
                return node
        return None

    def dotted(self, node: ast.expr) -> str:
        """The full name of something imported, such as `numpy.ones` for `np.ones`; otherwise empty."""
        if isinstance(node, ast.Attribute):
            base = self.dotted(node.value)
            return base and f"{base}.{node.attr}"
        return self._imports[self.file[node]].get(node.id, "") if isinstance(node, ast.Name) else ""

    def alias(self, near: ast.AST, module: str) -> str | None:
        """How a file can write a module's name."""
        found = [
            a + module[len(full) :]
            for a, full in self._imports[self.file[near]].items()
            if f"{module}.".startswith(f"{full}.")
        ]
        return min(found, key=len, default=None)

    def calls(self, function: ast.FunctionDef) -> list[ast.Call]:
        owner = self.parent[function]
        name = owner.name if function.name == "__init__" and isinstance(owner, ast.ClassDef) else function.name
        return [call for call in self.every(ast.Call) if last_name(call.func) == name]

    def failing(self, output: str) -> list[ast.stmt]:
        """The program's own statements in the traceback, innermost first."""
        found: list[ast.stmt] = []
        for path, line in reversed(FRAME.findall(output)):
            for name, module in self.modules.items():
                if path == name or (path.endswith("/" + name) and "-packages/" not in path):
                    holding = [s for s in every(module, ast.stmt) if s.lineno <= int(line) <= (s.end_lineno or 0)]
                    found += [s for s in holding[-1:] if s not in found]
        return found

    def offsets(self, node: Placed) -> tuple[int, int]:
        """Where a node starts and ends in its file's text. The tree counts columns in bytes."""
        lines = re.findall(r"[^\r\n]*(?:\r\n|\r|\n|$)", self.files[self.file[node]])

        def offset(line: int, column: int) -> int:
            return sum(map(len, lines[: line - 1])) + len(lines[line - 1].encode()[:column].decode())

        return offset(node.lineno, node.col_offset), offset(node.end_lineno or 0, node.end_col_offset or 0)

    def text(self, node: Placed) -> str:
        start, end = self.offsets(node)
        return self.files[self.file[node]][start:end]


def own_expressions(statement: ast.stmt) -> Iterator[ast.expr]:
    """A statement's expressions, without those of the statements in its body."""
    return (child for child in ast.iter_child_nodes(statement) if isinstance(child, ast.expr))


class Rewrite(Edits):
    def __init__(self, program: Program) -> None:
        super().__init__(program.files)
        self.program = program

    def put(self, node: Placed, text: str) -> None:
        self.replace(self.program.file[node], *self.program.offsets(node), text)

    def wrap(self, node: Placed, before: str, after: str = "") -> None:
        for at, text in zip(self.program.offsets(node), (before, after)):
            self.insert(self.program.file[node], at, text)

    def call_method(self, node: ast.expr, call: str) -> None:
        term = isinstance(node, (ast.Name, ast.Attribute, ast.Call, ast.Subscript))
        self.wrap(node, "" if term else "(", f".{call}" if term else f").{call}")

    def add_argument(self, call: ast.Call, text: str) -> None:
        given: list[Placed] = [*call.args, *call.keywords]
        at = max((self.program.offsets(node)[1] for node in given), default=self.program.offsets(call)[1] - 1)
        # The last argument may stand in brackets of its own.
        rest = self.program.files[self.program.file[call]][at : self.program.offsets(call)[1] - 1]
        at += rest.partition("#")[0].rfind(")") + 1
        self.insert(self.program.file[call], at, f", {text}" if given else text)

    def add_parameter(self, function: ast.FunctionDef, text: str) -> None:
        """Adds a last parameter, which must have a default."""
        arguments, file = function.args, self.program.file[function]
        given: list[Placed | None] = [
            *parameters(function),
            *arguments.defaults,
            *arguments.kw_defaults,
            arguments.vararg,
        ]
        if arguments.kwarg:
            at = self.program.files[file].rindex("**", 0, self.program.offsets(arguments.kwarg)[0])
            self.insert(file, at, f"{text}, ")
        elif ends := [self.program.offsets(node)[1] for node in given if node]:
            self.insert(file, max(ends), f", {text}")
        else:
            self.insert(file, self.program.files[file].index("(", self.program.offsets(function)[0]) + 1, text)

    def separator(self, statement: ast.stmt) -> str:
        text, start = self.program.files[self.program.file[statement]], self.program.offsets(statement)[0]
        return "\n" + indentation(text, start) if starts_line(text, start) else "; "

    def module(self, near: ast.AST, name: str, alias: str = "") -> str:
        """How to write a module's name in a node's file, importing it if need be."""
        if known := self.program.alias(near, name):
            return known
        body = self.program.modules[self.program.file[near]].body
        first = next(
            (s for s in body if not isinstance(s, ast.Expr) and getattr(s, "module", "") != "__future__"), body[0]
        )
        text = self.program.files[self.program.file[near]]
        decorated: list[Placed] = [*getattr(first, "decorator_list", []), first]
        at = text.rfind("\n", 0, self.program.offsets(decorated[0])[0]) + 1
        self.insert(self.program.file[near], at, f"import {name} as {alias}\n" if alias else f"import {name}\n")
        return alias or name
