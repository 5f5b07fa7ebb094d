"""Creates the kernel's tensors on the GPU."""

from collections.abc import Iterator

from gpuwhy_repair import Candidate, Problem
from gpuwhy_repair.py import triton_arguments


def repair(problem: Problem) -> Iterator[Candidate]:
    yield from triton_arguments.move_kernel_arguments(problem)
