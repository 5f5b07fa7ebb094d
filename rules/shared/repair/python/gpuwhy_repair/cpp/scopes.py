"""The statements of a function, and the variables that they declare."""

from __future__ import annotations

import re
from collections.abc import Iterator

from gpuwhy_repair.cpp.program import Program, Variable, declarators
from gpuwhy_repair.cpp.tokens import Span

TYPE = re.compile(r"(?!(?:return|delete|goto|throw|using)\b)\w(?:[\w:<>,*& ](?!<<))*(?<!::)")


def statements(block: Span) -> Iterator[tuple[Span, Span]]:
    """Each simple statement without its semicolon, in order, with the block that holds it."""
    unit, i = block.unit, block.first
    while i < block.stop:
        if unit.word(i) in ("if", "for", "while", "switch"):
            i = unit.after(i + 1 + (unit.word(i + 1) == "constexpr"))
        elif unit.word(i) in ("else", "do", "try", ";") or unit.kind(i) == "directive":
            i += 1
        elif unit.word(i) == "{":
            yield from statements(unit.inside(i))
            i = unit.after(i)
        else:
            first = i
            while i < block.stop and unit.word(i) != ";":
                i = unit.after(i)
            yield Span(unit, first, min(i, block.stop)), block


def statements_before(program: Program, place: Span) -> list[Span]:
    function = program.around(place.unit, place.first)
    return [s for s, _ in statements(function.body) if s.stop < place.first] if function else []


def declared(statement: Span) -> list[Variable]:
    found = declarators(statement)
    return found if found and TYPE.fullmatch(found[0].type.code) else []


def declaration(program: Program, use: Span) -> Variable | None:
    """The local variable, parameter or global that a name stands for."""
    function = program.around(use.unit, use.first)
    visible = list(program.variables)
    if function:
        visible += [v for parameter in function.parameters for v in declarators(parameter)]
        for statement, block in statements(function.body):
            if block.holds(use.unit, use.first):
                visible += [v for v in declared(statement) if v.at < use.first]
    return next((v for v in reversed(visible) if v.name == use.text), None)


def is_pointer(variable: Variable) -> bool:
    before = Span(variable.whole.unit, variable.whole.first, variable.at).words
    return [word for word in before if word != "const" and "restrict" not in word][-1:] == ["*"]


def element_type(variable: Variable) -> str:
    """The type that a pointer or an array holds, without qualifiers."""
    text = re.sub(r"\b(?:const|constexpr|static|volatile|__restrict\w*)\b", "", variable.type.text)
    return " ".join(re.sub(r"[*&]\s*$", "", text).split())


def class_of(program: Program, kind: Span) -> str | None:
    return next((kind.unit.word(i) for i in kind.outermost() if kind.unit.word(i) in program.fields), None)
