"""On which side a PyTorch program makes each tensor and module."""

from __future__ import annotations

import ast
import re

from gpuwhy_repair.py.flow import definitions, elements, mentions, origins
from gpuwhy_repair.py.program import Program, every, keyword, last_name

FACTORIES = {"tensor", "as_tensor", "zeros", "ones", "empty", "full", "arange", "linspace", "logspace", "eye"}
FACTORIES |= {"hann_window", "hamming_window", "tril_indices", "triu_indices", "blackman_window", "sparse_coo_tensor"}
# These are moved afterwards: the GPU draws other numbers from a seed, and the rest take no device.
RANDOM = {"rand", "randn", "randint", "randperm"}
CONVERTERS = {"from_numpy", "load", "Tensor", "FloatTensor", "DoubleTensor", "LongTensor", "IntTensor", "BoolTensor"}
CONVERTERS |= {"ByteTensor", "HalfTensor", "frombuffer"}
HOLDERS = {"DataLoader", "TensorDataset"}
SELF_RETURNING = {"to", "cuda", "eval", "train"}
MODULE_METHODS = {"parameters", "named_parameters", "eval", "train", "state_dict", "load_state_dict", "forward"}
WEIGHTED_LOSSES = {"CrossEntropyLoss", "NLLLoss", "BCELoss", "BCEWithLogitsLoss", "MultiLabelSoftMarginLoss"}
STATELESS = re.compile(
    r"(?!Adaptive)\w*Loss|(?!PReLU)\w*LU6?|\w*(?:Dropout|Pool|Pad|Softmax|Sigmoid|Tanh|latten)(?:\dd)?"
    r"|Identity|Softplus|Mish|Upsample|CosineSimilarity|PairwiseDistance"
)


class Devices:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.module_classes: set[str] = set()
        for _ in range(len(program.modules) + 1):
            for cls in program.every(ast.ClassDef):
                if any(
                    program.dotted(b).startswith("torch.nn.") or last_name(b) in self.module_classes for b in cls.bases
                ):
                    self.module_classes.add(cls.name)

    def is_module(self, node: ast.expr) -> bool:
        if not isinstance(node, ast.Call):
            return False
        built_in = re.fullmatch(r"torch\.nn\.(?!Parameter$)[A-Z]\w*", self.program.dotted(node.func))
        return bool(built_in) or last_name(node.func) in self.module_classes

    def moves(self, node: ast.expr) -> bool:
        """Whether this is `.cuda()`, or `.to()` with a device."""
        if not isinstance(node, ast.Call) or not isinstance(node.func, ast.Attribute):
            return False
        given = keyword(node, "device") or next(iter(node.args), None)
        is_device = given is not None and not re.search(r"dtype|^torch\.(?!device)|['\"]cpu", self.program.text(given))
        return node.func.attr == "cuda" or (node.func.attr == "to" and is_device)

    def side(self, node: ast.expr) -> str | None:
        """`gpu`, `tensor`, `module` or `loader` for an expression that settles where its value is."""
        if not isinstance(node, ast.Call):
            return None
        name, device, user = last_name(node.func), keyword(node, "device"), self.program.parent[node]
        if (
            isinstance(user, ast.Attribute)
            and isinstance(call := self.program.parent[user], ast.Call)
            and self.moves(call)
        ):
            return "gpu"
        if self.moves(node) or name == "cpu" or (device and not re.search("['\"]cpu", self.program.text(device))):
            return "gpu"  # a copy that the author made for the CPU is never moved back
        if self.is_module(node):
            return None if not self.has_tensors(node) else "gpu" if self.is_moved(node) else "module"
        if name == "Parameter" and self.program.around(node, ast.ClassDef):
            return "gpu"  # it follows its module
        if name in HOLDERS:
            return "loader"
        return (
            "tensor"
            if name in FACTORIES | RANDOM | CONVERTERS and self.program.dotted(node.func) == f"torch.{name}"
            else None
        )

    def is_moved(self, module: ast.Call) -> bool:
        """Whether a module follows its owner, or is moved in place later."""
        parent = self.program.parent[module]
        if isinstance(parent, ast.Assign) and isinstance(parent.targets[0], ast.Attribute):
            owner = self.program.around(parent, ast.ClassDef)
            if owner and owner.name in self.module_classes:
                return True
        calls = self.program.every(ast.Call)
        if any(self.is_module(c) and module in every(c, ast.Call)[1:] for c in calls):
            return True
        return any(self.moves(c) and module in self.aliases(c) for c in calls)

    def aliases(self, use: ast.expr) -> list[ast.expr]:
        """The values that a variable holds unchanged, also through other variables, parameters and moves."""
        found = [use]
        for node in found:
            same = definitions(self.program, node)
            if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.func.attr in SELF_RETURNING:
                same = [node.func.value]
            found += [value for value in same if value not in found]
        return found

    def holds_module(self, use: ast.expr) -> bool:
        """Whether a variable is a module, by what it was given or by how it is used."""
        for node in mentions(self.program, use):
            user = self.program.parent[node]
            if getattr(user, "func", None) is node or getattr(user, "attr", "") in MODULE_METHODS:
                return True
        values = self.aliases(use)
        values += [held for value in values for e in elements(self.program, value) for held in self.aliases(e)]
        values += [held for v in values if isinstance(v, ast.Tuple) for e in v.elts for held in self.aliases(e)]
        return last_name(use) == "self" or any(map(self.is_module, values))

    def has_tensors(self, module: ast.Call) -> bool:
        """Whether moving a module could change anything."""
        name = last_name(module.func)
        for cls in self.program.every(ast.ClassDef):
            if cls.name == name:
                return any(isinstance(s, ast.FunctionDef) and s.name == "__init__" for s in cls.body) or any(
                    last_name(base) != "Module" for base in cls.bases
                )
        if name in WEIGHTED_LOSSES:
            weights = [*module.args[:1], *(k.value for k in module.keywords if k.arg in ("weight", "pos_weight"))]
            return any(not isinstance(weight, ast.Constant) for weight in weights)
        return not STATELESS.fullmatch(name)

    def gathers(self, node: ast.expr) -> bool:
        """Whether a part of this is indexed by a tensor on the GPU, and so must move before it is indexed."""
        indices = [subscript.slice for subscript in every(node, ast.Subscript)]
        return any(self.side(origin) == "gpu" for index in indices for origin in self.origins(index))

    def origins(self, node: ast.expr) -> list[ast.expr]:
        return origins(self.program, node, self.side)

    def on_cpu(self, node: ast.expr) -> bool:
        sides = {self.side(origin) for origin in self.origins(node)}
        return bool(sides) and sides <= {"tensor", "loader"} and not self.gathers(node)
