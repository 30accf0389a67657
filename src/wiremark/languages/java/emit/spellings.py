"""The fields whose JSON text a library would not print by itself, and the classes that print it."""

from collections.abc import Callable
from string import Template

from wiremark.codegen.naming import Scope, pascal, upper_snake
from wiremark.data.model import Field, ListOf, MapOf, Scalar, Schema, Type, kind_name, layers, leaf
from wiremark.data.scalars import Kind
from wiremark.languages.java.emit.settings import TypeSettings

_DECIMAL = "wiremark.Spelling.DECIMAL"
_UNITS = {3: "millisecond", 6: "microsecond", 9: "nanosecond"}


def needs_time_parser(member: Field) -> bool:
    """Whether it holds times that no library reads by itself: with a space, or with no offset."""
    held = leaf(member.type)
    if not (isinstance(held, Scalar) and held.kind is Kind.TIMESTAMP and held.spelling):
        return False
    return held.spelling.separator != "T" or not held.spelling.zone


def _made(member: Field) -> tuple[str, str] | None:
    """The Java expression that makes the field's `wiremark.Spelling`, and a name for it."""
    held = leaf(member.type)
    if not (isinstance(held, Scalar) and (form := held.spelling)):
        return None
    if held.kind is not Kind.TIMESTAMP:
        return (_DECIMAL, "decimal") if held.kind is Kind.DECIMAL and not held.is_number else None
    arguments = f"{form.digits}, {form.step}, '{form.separator}', \"{form.zone}\""
    words = ["" if form.zone else "local", _UNITS.get(form.digits, ""), "time"]
    return f"new wiremark.TimeSpelling({arguments})", " ".join(words)


class Spellings:
    """Empty for a codec that has no `spelled_field`."""

    def __init__(
        self, schema: Schema, settings: TypeSettings, spell: Callable[[Type], str]
    ) -> None:
        self._settings, self._spell = settings, spell
        # In a package of their own, the writers' imports cannot clash with the plain types' names.
        self.package = "spelled"
        fields = [each for struct in schema.structs.values() for each in struct.fields]
        spelled, scope = list(filter(self._expression, fields)), Scope()
        # The constant of `Plain` for each expression. It has one name whatever the codec.
        self._constants = {
            made: scope.claim(f"{label} text", upper_snake, "")
            for made, label in dict(filter(None, map(_made, fields))).items()
        }
        # A project's JSON converter may need those that its codec does not.
        self._declared = self._constants if schema.published else {*map(self._expression, spelled)}
        # Each class's name, by its source with that name left open.
        self._writers: dict[str, str] = {}
        for member in spelled:
            if (source := self._source(member)) not in self._writers:
                self._writers[source] = scope.claim(self._writer_label(member), pascal, "")
        self.needs_time_parser = any(map(needs_time_parser, spelled))
        self.has_times = any(self._expression(each) != _DECIMAL for each in spelled)

    @property
    def writer_names(self) -> list[str]:
        return list(self._writers.values())

    def constant(self, member: Field) -> str | None:
        made = self._expression(member)
        return made and f"Plain.{self._constants[made]}"

    def writer(self, member: Field) -> str | None:
        return self.constant(member) and f"{self.package}.{self._writers[self._source(member)]}"

    def declarations(self) -> list[str]:
        return [
            f"public static final wiremark.Spelling<?> {name} = {made};"
            for made, name in self._constants.items()
            if made in self._declared
        ]

    def files(self) -> dict[str, str]:
        head = f"package {self.package};\n\nimport plain.Plain;\n"
        return {
            f"{self.package}/{name}.java": head + Template(source).safe_substitute(name=name)
            for source, name in self._writers.items()
        }

    def _source(self, member: Field) -> str:
        return Template(self._settings.spelled_writer).safe_substitute(
            spelling=self.constant(member),
            type=self._spell(member.type),
            holds_times=str(self._expression(member) != _DECIMAL).lower(),
            omitted=str(member.omitted_when_absent).lower(),
        )

    def _writer_label(self, member: Field) -> str:
        """It names only what the class depends on."""
        used = Template(self._settings.spelled_writer).get_identifiers()
        words = ["optional"] if "omitted" in used and member.omitted_when_absent else []
        words.append(self._constants[self._expression(member) or ""])
        if "type" in used:
            words += [kind_name(it) for it in layers(member.type) if isinstance(it, ListOf | MapOf)]
        return " ".join([*words, "writer"])

    def _expression(self, member: Field) -> str | None:
        if not (self._settings.spelled_field and (made := _made(member))):
            return None
        held = leaf(member.type)
        if isinstance(held, Scalar) and held.kind is Kind.TIMESTAMP and (form := held.spelling):
            has_usual_fraction = form.step == self._settings.time_step or not form.digits
            if has_usual_fraction and (form.separator, form.zone) == ("T", "Z"):
                return None
        return made[0]
