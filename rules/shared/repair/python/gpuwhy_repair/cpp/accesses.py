"""Illegal accesses whose cause the source shows. A wrong index is the author's to mend: hiding it loses the work."""

from __future__ import annotations

import re
from collections.abc import Iterator

from gpuwhy_repair import Candidate, Problem
from gpuwhy_repair.cpp import flags
from gpuwhy_repair.cpp.launches import COOPERATES, GLOBAL_INDEX, device_code
from gpuwhy_repair.cpp.program import Function, Program, declarators
from gpuwhy_repair.cpp.rewrite import Rewrite, operand
from gpuwhy_repair.cpp.tokens import Span
from gpuwhy_repair.cpp.values import sources
from gpuwhy_repair.edits import listed

INTEGERS = {"int", "long", "unsigned", "size_t", "int32_t", "uint32_t", "int64_t", "uint64_t"}


def counts(program: Program, kernel: Function) -> list[str]:
    """The kernel's integer parameters that every launch fills with a size that its buffers were allocated by."""
    sizes = [a[-1] for unit in program.units for _, a in unit.all.calls("cudaMalloc") if a]
    words = {word for size in sizes for span in sources(program, size) for word in span.words}
    launches = program.launches_of(kernel)
    found = []
    for k, parameter in enumerate(kernel.parameters):
        if INTEGERS & set(parameter.words) and "*" not in parameter.words and launches:
            given = [sources(program, launch.arguments[k]) for launch in launches if k < len(launch.arguments)]
            if all(any(span.text in words for span in spans) for spans in given):
                found += [variable.name for variable in declarators(parameter)]
    return found


def guard_extra_threads(problem: Problem) -> Iterator[Candidate]:
    """For a kernel with one thread an element, whose grid has more threads than there are elements."""
    program = Program(problem.files)
    rewrite, names = Rewrite(program), []
    for kernel in program.functions:
        unit, limits = kernel.unit, counts(program, kernel)
        statements = [unit.statement(i) for i in kernel.body.find("threadIdx")]
        if len(limits) != 1 or len(statements) != 1 or not GLOBAL_INDEX.search(statements[0].code):
            continue
        statement, limit = statements[0], limits[0]
        indices = declarators(Span(unit, statement.first, statement.stop - 1))
        if len(indices) != 1 or not indices[0].type or not list(kernel.body.find("[", indices[0].name, "]")):
            continue
        index = indices[0].name
        for wrong, right in (("<=", "<"), (">", ">=")):
            for i in kernel.body.find("(", index, wrong, limit, ")"):
                rewrite.rename(unit, i + 2, right)
                names.append(kernel.name)
        compared = re.search(rf"\b{index} [<>]|[<>]=? {index}\b", kernel.body.code)
        if not compared and not COOPERATES.search(device_code(program, kernel)):
            rewrite.surround(statement, [], [f"if ({index} >= {limit}) return;"])
            names.append(kernel.name)
    yield from rewrite.offer(f"Stop the threads of {listed(names)} that lie past the last element")


def pass_device_copies(problem: Problem) -> Iterator[Candidate]:
    """For a launch that is given a host buffer although the program keeps a copy of it on the device."""
    program = Program(problem.files)
    rewrite = Rewrite(program)
    names: list[str] = []
    for launch in program.launches:
        caller = program.around(launch.unit, launch.callee.first)
        copies: dict[str, set[str]] = {}
        for _, arguments in caller.body.calls("cudaMemcpy") if caller else ():
            if len(arguments) == 4 and arguments[3].text in ("cudaMemcpyHostToDevice", "cudaMemcpyDeviceToHost"):
                device, host = arguments[:2] if arguments[3].text.endswith("Device") else arguments[1::-1]
                copies.setdefault(host.code, set()).add(device.text)
        for argument in launch.arguments:
            unused = copies.get(argument.code, set()) - {other.text for other in launch.arguments}
            if len(unused) == 1:
                names += unused
                rewrite.put(argument, names[-1])
    yield from rewrite.offer(f"Pass {listed(names)} to the kernel, in place of host memory")


def count_bytes(problem: Problem) -> Iterator[Candidate]:
    """For a buffer that is allocated, and perhaps copied, by its number of elements."""
    program = Program(problem.files)
    rewrite, names = Rewrite(program), []
    for function in program.functions:
        for _, given in function.body.calls("cudaMalloc"):
            if len(given) != 2 or any("sizeof" in span.words for span in sources(program, given[1])):
                continue
            name, count = given[0].words[-1], given[1]
            passed = [a.code for launch in program.launches for a in launch.arguments]
            if name not in passed or count.code not in passed or re.search(rf"char \* {name}\b", function.whole.code):
                continue
            names.append(name)
            for call in ("cudaMalloc", "cudaMemcpy", "cudaMemset"):
                for _, arguments in function.body.calls(call):
                    for size in arguments[1:] if any(a.words[-1:] == [name] for a in arguments[:2]) else ():
                        if size.code == count.code:
                            rewrite.put(size, f"{operand(size)} * sizeof *{name}")
    yield from rewrite.offer(f"Give the size of {listed(names)} in bytes, not in elements")


def locate(problem: Problem) -> Iterator[Candidate]:
    if not problem.experiment and not re.search(r"=========     at .* in \S+:\d", problem.output):
        lines = flags.changed(problem.flags, "-lineinfo")
        yield Candidate(
            "Find the access with compute-sanitizer", flags=lines, experiment=True, wrapper=["compute-sanitizer"]
        )
