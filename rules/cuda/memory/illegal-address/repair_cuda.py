"""Mends a host pointer or a missing guard, and otherwise looks for the line at fault."""

from collections.abc import Iterator

from gpuwhy_repair import Candidate, Problem
from gpuwhy_repair.cpp import accesses, host_memory


def repair(problem: Problem) -> Iterator[Candidate]:
    yield from accesses.pass_device_copies(problem)
    yield from host_memory.copy_host_buffers(problem)
    yield from accesses.count_bytes(problem)
    yield from accesses.guard_extra_threads(problem)
    yield from accesses.locate(problem)
