"""Follows a pointer, or a struct's pointer fields, back to host memory, and says its size in a launch's own names."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Union

from gpuwhy_repair.cpp.program import Function, Program, Variable, declarators
from gpuwhy_repair.cpp.scopes import class_of, declaration, is_pointer, statements, statements_before
from gpuwhy_repair.cpp.tokens import Span
from gpuwhy_repair.cpp.values import MAX_DEPTH, SIZES, argument

# The value of each field by its path, such as `mesh.points`. None stands for one that the toolkit allocated.
Fields = dict[str, Union[Span, None]]
CONTAINER = re.compile(r"\b(?:vector|array|host_vector|string) ?(?:<|$)")
ON_DEVICE = {"__device__", "__constant__", "__managed__"}


def part(span: Span, skip: int, drop: int = 0) -> Span:
    return Span(span.unit, span.first + skip, span.stop - drop)


def uncast(value: Span) -> Span:
    unit = value.unit
    if value and unit.word(value.first).endswith("_cast"):
        return uncast(unit.inside(unit.after_angles(value.first + 1)))
    if value and unit.word(value.first) in ("(", "{"):
        rest = Span(unit, unit.after(value.first), value.stop)
        return uncast(rest or unit.inside(value.first))
    return value


def allocated(statement: Span) -> list[str]:
    """The words of what a statement has the toolkit allocate."""
    calls = [word for word in statement.words if re.match(r"cuda(?:Malloc|HostAlloc)", word)]
    given = [a[0] for call in calls for _, a in statement.calls(call) if a]
    return uncast(part(uncast(given[0]), 1)).words if given else []


class Tracer:
    """For one argument of one launch."""

    def __init__(self, program: Program, site: Span) -> None:
        self.program, self.site = program, site
        self.bound: dict[Span, Span] = {}
        self.aliases: dict[tuple[Function | None, str], str] = {}
        caller = self.function(site)
        for k, span in enumerate(caller.parameters if caller else []):
            given = argument(program, caller, k, False) if caller else None
            for parameter in declarators(span) if given else []:
                self.alias(given, parameter.name)

    def function(self, span: Span) -> Function | None:
        return self.program.around(span.unit, span.first)

    def alias(self, value: Span | None, text: str) -> None:
        """Notes how the launch can write a value from another function."""
        if value and value.unit.kind(value.first) == "name":
            self.aliases.setdefault((self.function(value), value.code), text)

    def bind(self, function: Function, given: Sequence[Span]) -> None:
        self.bound.update(zip(function.parameters, given))

    def callee(self, name: str, given: Sequence[Span]) -> Function | None:
        found = next((f for f in self.program.named(name) if f.body and f.accepts(len(given))), None)
        if found:
            self.bind(found, given)
        return found

    def initial(self, variable: Variable) -> Span | None:
        """A variable's initialiser, or a parameter's argument."""
        function = self.function(variable.whole)
        if variable.whole in self.bound:
            return self.bound[variable.whole]
        if function and variable.whole in function.parameters:
            return argument(self.program, function, function.parameters.index(variable.whole), False)
        return variable.value

    def value(self, use: Span, variable: Variable) -> Span | None:
        """What a variable was last given."""
        for statement in reversed(statements_before(self.program, use)):
            if statement.unit is variable.whole.unit and statement.first <= variable.at:
                break
            if allocated(statement) == [variable.name]:
                return None
            if statement.words[:2] == [variable.name, "="]:
                return part(statement, 2)
        return self.initial(variable)

    def fields(self, owner: str, value: Span, depth: int = 0) -> Fields:
        """What an expression of a struct's type holds."""
        unit = value.unit
        if not value or depth > MAX_DEPTH:
            return {}
        if unit.word(value.first) in ("&", "*", "new"):
            return self.fields(owner, part(value, 1), depth + 1)
        if len(value.words) == 1:
            return self.variable_fields(owner, value, depth + 1)
        opener = unit.partner.get(value.stop - 1, value.stop)
        if unit.word(opener) not in ("(", "{") or opener < value.first:
            return {}
        given, named = unit.inside(opener).split(), Span(unit, value.first, opener)
        if not named or class_of(self.program, named):
            return self.constructed(owner, given, depth + 1)
        maker = self.callee([unit.word(i) for i in named.outermost()][-1], given)
        returned = [part(s, 1) for s, _ in statements(maker.body) if s.words[:1] == ["return"]] if maker else []
        return self.fields(owner, returned[-1], depth + 1) if returned else {}

    def constructed(self, owner: str, given: list[Span], depth: int) -> Fields:
        members = [v for v in self.program.fields[owner] if "static" not in v.type.words]
        source = declaration(self.program, given[0]) if len(given) == 1 else None
        if source and class_of(self.program, source.type) == owner:
            return self.fields(owner, given[0], depth)
        values = {v.name: v.value for v in members if v.value}
        constructor = self.callee(owner, given)
        if constructor:
            unit = constructor.unit
            initialisers = Span(unit, unit.after(constructor.head.stop), constructor.body.first)
            for i in initialisers.outermost():
                if unit.kind(i) == "name" and unit.word(i + 1) in ("(", "{"):
                    values[unit.word(i)] = Span(unit, i + 1, unit.after(i + 1))
        else:
            for member, value in zip(members, given):
                designated = value.words[0] == "." and len(value.words) > 2
                name = value.words[1] if designated else member.name
                values[name] = part(value, 2 + (value.words[2] == "=")) if designated else value
        found: Fields = {}
        for name, value in values.items():
            self.store(found, owner, name, value, depth)
        if constructor:
            self.follow(found, owner, "this", [s for s, _ in statements(constructor.body)], depth)
        return found

    def variable_fields(self, owner: str, use: Span, depth: int) -> Fields:
        variable = declaration(self.program, use)
        if not variable:
            return {}
        value = self.initial(variable)
        found = self.fields(owner, value, depth) if value else self.constructed(owner, [], depth)
        earlier = statements_before(self.program, use)
        self.follow(
            found,
            owner,
            use.text,
            [s for s in earlier if s.unit is not variable.whole.unit or s.first > variable.at],
            depth,
        )
        return found

    def store(self, found: Fields, owner: str, path: str, value: Span, depth: int) -> None:
        field = self.field(owner, path)
        inner = class_of(self.program, field.type) if field and not is_pointer(field) else None
        if inner:
            found.update((f"{path}.{name}", v) for name, v in self.fields(inner, value, depth + 1).items())
        elif field:
            found[path] = uncast(value)

    def field(self, owner: str, path: str) -> Variable | None:
        name, _, rest = path.partition(".")
        field = next((v for v in self.program.fields[owner] if v.name == name), None)
        inner = class_of(self.program, field.type) if field else None
        return field if not rest else self.field(inner, rest) if inner else None

    def follow(self, found: Fields, owner: str, name: str, steps: list[Span], depth: int) -> None:
        """Applies what some statements, and the functions that they hand it to, do to an object."""
        prefix = r"(?:this->)?" if name == "this" else rf"{name}(?:\.|->)"
        for step in steps if depth <= MAX_DEPTH else []:
            words = step.words
            equals = words.index("=") if "=" in words else 0
            if target := re.fullmatch(prefix + r"([\w.]+)", "".join(allocated(step))):
                found[target[1]] = None
            elif words[:2] == [name, "="]:
                found.update(self.fields(owner, part(step, 2), depth + 1))
            elif target := re.fullmatch(prefix + r"([\w.]+)", "".join(words[:equals])):
                self.store(found, owner, target[1], part(step, equals + 1), depth)
            elif words[-1:] == [")"] and not equals:
                self.follow_call(found, owner, name, step, depth + 1)
        for path, value in found.items():
            scope = self.function(value) if value else None
            for spelling in (path, f"this -> {path}") if name == "this" else (f"{name} . {path}", f"{name} -> {path}"):
                self.aliases.setdefault((scope, spelling), f"@{path}")

    def follow_call(self, found: Fields, owner: str, name: str, call: Span, depth: int) -> None:
        unit = call.unit
        opener = unit.partner.get(call.stop - 1, call.first)
        given = unit.inside(opener).split()
        function = self.callee(unit.word(opener - 1), given)
        if not function or self.program.on_device(function):
            return
        names = ["this"] if function.owner == owner and unit.word(call.first) == name else []
        for span, value in zip(function.parameters, given):
            if value.words in ([name], ["&", name]) and {"&", "*"} & set(span.words):
                names += [v.name for v in declarators(span)]
        for inner in names:
            self.follow(found, owner, inner, [s for s, _ in statements(function.body)], depth)

    def host_bytes(self, pointer: Span, kind: str, depth: int = 0) -> str | None:
        """The size of the host memory that a pointer leads to, or None if it may be the device's or cannot be said."""
        pointer = uncast(pointer)
        unit, code = pointer.unit, pointer.code
        if not pointer or depth > MAX_DEPTH:
            return None
        if code.startswith("new "):
            bracket = next((i for i in pointer.outermost() if unit.word(i) == "["), None)
            made = Span(unit, pointer.first + 1, bracket or pointer.first + 2).text
            return self.product([unit.inside(bracket)] if bracket else [], self.concrete(made, kind))
        if match := re.match(r"(?:std :: )?([mc]alloc) \(", code):
            return self.product(next(pointer.calls(match[1]), (0, []))[1], "")
        if code.endswith(" . data ( )"):
            return self.container_bytes(part(pointer, 0, 4), kind)
        if re.fullmatch(r"& [\w .]+ \[ 0 \]", code):
            whole = part(pointer, 1, 3)
            return self.container_bytes(whole, kind) or self.host_bytes(whole, kind, depth + 1)
        name = part(pointer, code.startswith("& "))
        variable = declaration(self.program, Span(unit, name.first, name.first + 1)) if name else None
        if not variable or self.program.spaces(variable.type) & ON_DEVICE:
            return None
        if len(name.words) > 1:
            owner = class_of(self.program, variable.type) if name == pointer else None
            held = self.fields(owner, Span(unit, name.first, name.first + 1), depth + 1) if owner else {}
            value = held.get("".join(name.words[2:]))
            return self.host_bytes(value, kind, depth + 1) if value else None
        function = self.function(variable.whole)
        is_parameter = function is not None and variable.whole in function.parameters
        if name != pointer:
            return None if is_parameter or is_pointer(variable) else f"sizeof({kind})"
        if variable.extents and not is_parameter:
            visible = function in (None, self.function(self.site))
            return f"sizeof {variable.name}" if visible else self.product(variable.extents, kind)
        value = self.value(name, variable)
        return self.host_bytes(value, kind, depth + 1) if value else None

    def container_bytes(self, container: Span, kind: str) -> str | None:
        members = [v for fields in self.program.fields.values() for v in fields if [v.name] == container.words[-1:]]
        variable = declaration(self.program, container) or next(iter(members), None)
        if not variable or not CONTAINER.search(variable.type.code):
            return None
        kind = self.concrete(re.sub(r"^[^<]*<|[,>].*", "", variable.type.text).strip(), kind)
        size = self.aliases.get((self.function(container), f"{container.code} . size ( )"))
        if spelt := self.spelt(container):
            size = f"{spelt}.size()"
        if not size and variable.value and variable.value.words[:1] == ["("]:
            return self.product(part(variable.value, 1, 1).split()[:1], kind)
        return size and f"{size} * sizeof({kind})"

    def concrete(self, made: str, kind: str) -> str:
        """A buffer's own element type, which a cast may hide, unless only a template knows it."""
        return made if made.rpartition(" ")[2] in {*SIZES, *self.program.fields} else kind

    def product(self, factors: list[Span], kind: str) -> str | None:
        texts = [self.spelt(factor) for factor in factors]
        if None in texts:
            return None
        if len(texts) == 1 and not kind:
            return texts[0]
        terms = [text if re.fullmatch(r"[\w.@]+|sizeof\([^()]*\)", text) else f"({text})" for text in texts if text]
        return " * ".join(terms + [f"sizeof({kind})"] * bool(kind))

    def spelt(self, value: Span, depth: int = 0) -> str | None:
        """An expression as the launch can write it, with `@` before the fields of its argument."""
        function, unit, i, text = self.function(value), value.unit, value.first, ""
        if function in (None, self.function(self.site)):
            return value.text
        while i < value.stop:
            text += unit.text[unit.tokens[i - 1].end : unit.tokens[i].start] if text else ""
            word, stop = unit.word(i), i + 1
            if unit.kind(i) == "name" and unit.word(i - 1) not in (".", "->", "::"):
                runs = (Span(unit, i, end) for end in range(value.stop, i, -1))
                known = next((run for run in runs if (function, run.code) in self.aliases), None)
                variable = declaration(self.program, Span(unit, i, stop))
                if known:
                    word, stop = self.aliases[function, known.code], known.stop
                elif variable and self.function(variable.whole):
                    given = self.value(Span(unit, i, stop), variable)
                    made = not given or depth > MAX_DEPTH or given.words[:1] in (["("], ["{"])
                    inner = self.spelt(given, depth + 1) if given and not made else None
                    if not inner:
                        return None
                    word = inner if re.fullmatch(r"[\w.@]+", inner) else f"({inner})"
            text, i = text + word, stop
        return text
