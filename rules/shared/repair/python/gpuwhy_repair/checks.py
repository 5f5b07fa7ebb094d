"""Whether a program checks what it computes."""

from __future__ import annotations

import re

from gpuwhy_repair.cpp.program import Program
from gpuwhy_repair.cpp.tokens import Span

PYTHON_CHECK = re.compile(r"^[^#\n]*\b(assert\w*|raise|_?exit|quit)\b", re.MULTILINE)
ASSERTION = re.compile(r"\b(?:assert|(?:ASSERT|EXPECT|REQUIRE)\w*) \(")
ENDS = {"exit", "_Exit", "quick_exit", "abort", "terminate", "throw"}
SUCCESS = re.compile(r"(?:\( )?(?:0|EXIT_SUCCESS)(?: \))? ;")
# A status that only passes on the toolkit's says nothing of the result.
TOOLKIT_STATUS = re.compile(
    r"cudaSuccess|CU\w+_SUCCESS|\bcuda(?:GetErrorString|GetLastError|PeekAtLastError|\w+Synchronize)\b"
)


def condition(statement: Span) -> str:
    """What the `if` that directly governs a statement, or its block, asks."""
    unit, i = statement.unit, statement.first - 1
    while i >= 0 and unit.word(i) != "{" and not (i == statement.first - 1 and unit.word(i) == ")"):
        i = min(i, unit.partner.get(i, i)) - 1
    i -= unit.word(i) == "{"
    opener = unit.partner.get(i, i)
    return unit.inside(opener).code if unit.word(opener - 1) == "if" else ""


def may_fail(body: Span, ends: set[str]) -> bool:
    """Whether one of these words ends the program with a status that the toolkit alone does not decide."""
    unit = body.unit
    for i in (i for word in ends for i in body.uses(word)):
        statement = unit.statement(i)
        status = Span(unit, i + 1, statement.stop).code
        terms = re.split(r"&&|\|\|", f"{condition(statement)} {status}")
        if not SUCCESS.fullmatch(status) and not all(TOOLKIT_STATUS.search(term) for term in terms):
            return True
    return False


def checks_result(language: str, files: dict[str, str]) -> bool:
    """False only if nothing in the program could turn a wrong result into a failure."""
    if language == "python":
        return any(PYTHON_CHECK.search(text) for text in files.values())
    program = Program(files)
    macros = [t.text for unit in program.units for t in unit.tokens if t.kind == "directive"]
    ending = re.compile(rf"\b(?:{'|'.join(ENDS)}|assert|return +(?:-?[1-9]|EXIT_FAILURE))\b")
    return (
        any(ASSERTION.search(unit.all.code) for unit in program.units)
        or any(ending.search(text) and not TOOLKIT_STATUS.search(text) for text in macros)
        or any(may_fail(f.body, ENDS | {"return"} if f.name == "main" else ENDS) for f in program.functions)
    )
