"""What a scaffold's `lift` checks, with scaffold/project/checks.py. A worker's records all fit."""

from wiremark.data.model import Role, Schema
from wiremark.languages.python.emit.names import function_stem, type_names
from wiremark.languages.python.emit.plain import alternative_classes


class Checks:
    def __init__(self, schema: Schema, *, has_oneofs: bool = False) -> None:
        """`has_oneofs` says whether the format keeps the oneofs of a user's .proto."""
        self._schema, self._has_oneofs = schema, has_oneofs
        names = type_names(schema) if schema.published else {}
        # A bare root has neither keys nor alternatives.
        self._names = {
            name: names[name]
            for name, struct in schema.structs.items()
            if schema.published and not (struct.role is Role.WRAPPER and schema.is_bare(struct))
        }

    def definitions(self) -> list[str]:
        return [
            f"_check_{function_stem(own)} = {self._made(name)}" for name, own in self._names.items()
        ]

    def of(self, name: str) -> list[str]:
        """Statements that check `value`, if it is of a struct that has a check."""
        own = self._names.get(name)
        return [f"_check_{function_stem(own)}(value)"] if own else []

    def _made(self, name: str) -> str:
        own, struct = self._names[name], self._schema.structs[name]
        if self._schema.is_bare(struct):
            classes = (each for it in struct.fields for each in alternative_classes(it.type))
            return f"class_check({own!r}, {', '.join(classes)})"
        variants = [
            (list(each.needed), [key for key in each.keys if key not in each.needed])
            for each in struct.variants
        ]
        rules = {"variants": variants, "oneofs": self.oneofs(name)}
        given = "".join(f", {name}={rule!r}" for name, rule in rules.items() if rule)
        return f"key_check({own!r}, {[each.key for each in struct.common_fields]!r}{given})"

    def oneofs(self, name: str) -> list[list[str]]:
        """The groups of a struct's keys of which only one may be present."""
        struct = self._schema.structs[name]
        if struct.role is Role.MIXED:
            return [[each.key for each in struct.fields]]
        groups = struct.oneofs if self._has_oneofs else []
        return [[each.key for each in members] for members in groups if len(members) > 1]
