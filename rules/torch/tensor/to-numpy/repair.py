"""Copies a tensor to the host where NumPy is given it."""

from collections.abc import Iterator

from gpuwhy_repair import Candidate, Problem
from gpuwhy_repair.py import torch_numpy


def repair(problem: Problem) -> Iterator[Candidate]:
    yield from torch_numpy.copy_for_numpy(problem)
