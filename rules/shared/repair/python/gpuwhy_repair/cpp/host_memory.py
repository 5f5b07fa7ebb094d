"""Device copies, for the length of a launch, of the host memory that its arguments point to."""

from __future__ import annotations

import re
from collections.abc import Iterator

from gpuwhy_repair import Candidate, Problem
from gpuwhy_repair.cpp.pointers import Tracer, allocated, part, uncast
from gpuwhy_repair.cpp.program import Function, Launch, Program, Variable, declarators
from gpuwhy_repair.cpp.rewrite import Rewrite, is_written
from gpuwhy_repair.cpp.scopes import class_of, declaration, element_type, is_pointer, statements_before
from gpuwhy_repair.cpp.tokens import Span
from gpuwhy_repair.edits import listed


def field_uses(program: Program, kernel: Function, field: Variable) -> list[tuple[Function, int]]:
    """Where device code names a field: in all that the kernel calls, and in the methods of the field's class."""
    owner = next(name for name, fields in program.fields.items() if field in fields)
    methods = [f for f in program.functions if f.owner == owner and program.on_device(f)]
    return [
        (f, i)
        for f in dict.fromkeys(program.reach(kernel) + methods)
        for i in f.body.find(field.name)
        if f in methods or f.unit.word(i - 1) in (".", "->")
    ]


def only_reads(function: Function, i: int) -> bool:
    """Whether the pointer field at `i` is indexed for a value, and neither written through nor handed on."""
    unit, first = function.unit, i
    while unit.word(first - 1) in (".", "->"):
        first -= 2
    escapes = unit.word(first - 1) in ("&", "++", "--") or "&" in function.head.words
    referred = unit.word(first - 1) == "=" and unit.word(first - 3) == "&"
    return unit.word(i + 1) == "[" and not (is_written(unit, i) or escapes or referred)


def resolved(program: Program, kind: str, kernel: Function, pointer: str) -> str:
    """An element type as the caller can write it: a template's parameter is known there only through the pointer."""
    parameters = {v.name for span in kernel.template for v in declarators(span)}
    for unit in program.units:
        parameters.update(re.findall(r"(?:typename|class) (\w+)(?= [,>=])", unit.all.code))
    return f"std::decay_t<decltype(*{pointer})>" if kind in parameters else kind


class Staging:
    """The statements that go around one launch."""

    def __init__(self, rewrite: Rewrite, launch: Launch, kernel: Function) -> None:
        self.rewrite, self.program, self.launch, self.kernel = rewrite, rewrite.program, launch, kernel
        self.before: list[str] = []
        self.results: list[str] = []
        self.frees: list[str] = []
        self.names: list[str] = []
        self._copies: dict[str, str] = {}
        self._taken: set[str] = set()

    def call(self, text: str) -> str:
        return self.rewrite.checked(text, self.launch.statement)

    def fresh(self, name: str) -> str:
        name = self.program.fresh(name)
        while name in self._taken:
            name = self.program.fresh(name + "_")
        self._taken.add(name)
        return name

    def copy(self, name: str, host: str, kind: str, size: str, written: bool, buffer: str) -> str:
        """The name of a device copy. Pointers to one `buffer` share it, so that they still see each other's writes."""
        if "std::decay_t" in kind:
            self.rewrite.include(self.launch.unit, "<type_traits>")
            size = size.replace(f"sizeof({kind})", f"sizeof *{host}")
        if buffer not in self._copies:
            copy = self._copies[buffer] = self.fresh(name + "_device")
            self.before += [
                f"{kind} *{copy};",
                self.call(f"cudaMalloc(&{copy}, {size})"),
                self.call(f"cudaMemcpy({copy}, {host}, {size}, cudaMemcpyHostToDevice)"),
            ]
            self.frees.append(self.call(f"cudaFree({copy})"))
        if written:
            self.results.append(
                self.call(f"cudaMemcpy({host}, {self._copies[buffer]}, {size}, cudaMemcpyDeviceToHost)")
            )
        return self._copies[buffer]

    def pointer(self, given: Span, parameter: Variable) -> bool:
        kind = resolved(self.program, element_type(parameter), self.kernel, given.text)
        size = Tracer(self.program, given).host_bytes(given, kind)
        if not size or "@" in size or kind == "void":
            return False
        name = [word for word in uncast(given).words if word.isidentifier()]
        name = name[:-1] if given.code.endswith(". data ( )") else name
        written = "const" not in parameter.type.words[:2]
        self.rewrite.put(given, self.copy(name[-1], given.text, kind, size, written, given.code))
        self.names.append(name[-1])
        return True

    def fields(self, owner: str, value: Span, access: str, done: str = "") -> dict[str, str]:
        """The device copy for each field, by its path, that leads the kernel to host memory. `done` may name some."""
        tracer, copies = Tracer(self.program, self.launch.callee), {}
        held = tracer.fields(owner, value)
        for path, source in held.items():
            tracer.alias(source, f"@{path}")
        for path, source in held.items():
            field = tracer.field(owner, path)
            if not source or not field or not is_pointer(field) or re.search(rf"-> {field.name}\b", done):
                continue
            kind = resolved(self.program, element_type(field), self.kernel, access + path)
            uses, size = field_uses(self.program, self.kernel, field), tracer.host_bytes(source, kind)
            if uses and size and kind != "void":
                written = "const" not in field.type.words[:2] and not all(only_reads(*use) for use in uses)
                shared = tracer.function(source) is tracer.function(value) and not re.search(
                    r"new |alloc \(", source.code
                )
                name = re.sub(r"\W+", "_", access + path)
                buffer = source.code if shared else access + path
                copies[path] = self.copy(name, access + path, kind, size.replace("@", access), written, buffer)
                self.names.append(access + path)
        return copies

    def struct(self, given: Span, owner: str, parameter: Variable) -> None:
        """The launch gets a struct of its own, so the host's keeps its pointers."""
        named, start = len(given.words) == 1, len(self.before)
        host = given.text if named else self.fresh(parameter.name + "_host")
        if copies := self.fields(owner, given, host + "."):
            if not named:
                self.before.insert(start, f"{owner if given.words[0] == '{' else 'auto'} {host} = {given.text};")
            copy = self.fresh((host if named else parameter.name) + "_device")
            self.before += [f"auto {copy} = {host};", *(f"{copy}.{path} = {name};" for path, name in copies.items())]
            self.rewrite.put(given, copy)

    def shared_struct(self, given: Span, owner: str) -> None:
        """For a struct that both sides can reach. It points to the copies only while the kernel runs."""
        if given.words not in map(allocated, statements_before(self.program, given)):
            return
        restored = []
        for path, copy in self.fields(owner, given, given.text + "->").items():
            host, field = self.fresh(copy.rpartition("_device")[0] + "_host"), f"{given.text}->{path}"
            self.before += [f"auto *{host} = {field};", f"{field} = {copy};"]
            restored.append(f"{field} = {host};")
        self.results[:0] = [self.call("cudaDeviceSynchronize()"), *restored] if restored else []

    def copied_struct(self, given: Span, owner: str) -> None:
        """The device's struct gets the host's pointers back afterwards, in case it is copied to the host again."""
        calls = [a for s in statements_before(self.program, given) for _, a in s.calls("cudaMemcpy") if len(a) == 4]
        whole = [uncast(a[1]) for a in calls if uncast(a[0]).code == given.code]
        if not whole:
            self.shared_struct(given, owner)
        if not whole or not re.fullmatch(r"(?:& )?\w+", whole[-1].code):
            return
        name = part(whole[-1], whole[-1].words[0] == "&")
        variable = declaration(self.program, name)
        if not variable or variable.extents:
            return
        access = name.text + ("->" if name == whole[-1] else ".")
        done = " ".join(a[0].code for a in calls if given.text in a[0].words)
        for path, copy in self.fields(owner, name, access, done).items():
            for lines, pointer in ((self.before, copy), (self.results, access + path)):
                lines.append(
                    self.call(f"cudaMemcpy(&{given.text}->{path}, &{pointer}, sizeof {copy}, cudaMemcpyHostToDevice)")
                )


def copy_host_buffers(problem: Problem) -> Iterator[Candidate]:
    """For a launch that is given host memory of which the device has no copy, directly or inside a struct."""
    program = Program(problem.files)
    rewrite, names = Rewrite(program), []
    for launch in program.launches:
        kernel, caller = program.kernel(launch), program.around(launch.unit, launch.callee.first)
        if not kernel or not caller or program.on_device(caller):
            continue
        staging = Staging(rewrite, launch, kernel)
        for given, span in zip(launch.arguments, kernel.parameters):
            for parameter in declarators(span):
                variable = declaration(program, given)
                owner = class_of(program, parameter.type) or (class_of(program, variable.type) if variable else None)
                if is_pointer(parameter) or parameter.extents:
                    if len(parameter.extents) < 2 and not staging.pointer(given, parameter) and owner:
                        staging.copied_struct(given, owner)
                elif owner:
                    staging.struct(given, owner, parameter)
        if staging.before:
            after = [*dict.fromkeys(staging.results), *staging.frees]
            rewrite.surround(launch.statement, staging.before, after, scoped=len(program.launches) > 1)
            names += staging.names
    yield from rewrite.offer(f"Give the kernel a copy of {listed(names)} in device memory")
