"""Stand-ins for the names in an inferred schema, as keys that look like fields may be data."""

import json
import re
from dataclasses import replace

from wiremark.data.model import ROOT, Role, Schema, Struct, Variant, renamed

_STEP = re.compile(r'\[(?P<quoted>"(?:[^"\\]|\\.)*")\]|\[\d*\]|\{\}|\$|\.?(?P<name>[^.\[{]+)')


class Aliases:
    """Fields become `field1`, `field2` and so on, in the schema's order, and structs `Type1`."""

    def __init__(self, schema: Schema) -> None:
        self._schema = schema
        self._own_keys: set[str] = set()
        self._fields: dict[str, str] = {}
        for struct in schema.structs.values():
            for member in struct.fields:
                if struct.role is Role.RECORD:
                    self._fields.setdefault(member.key, f"field{len(self._fields) + 1}")
                else:
                    self._own_keys.add(member.key)

    def schema(self) -> Schema:
        others = [*(name for name in self._schema.structs if name != ROOT), *self._schema.enums]
        names = {ROOT: ROOT} | {name: f"Type{n}" for n, name in enumerate(others, start=1)}
        structs = {}
        for name, struct in self._schema.structs.items():
            keys = self._fields if struct.role is Role.RECORD else {}
            fields = (
                replace(
                    each,
                    key=keys.get(each.key, each.key),
                    type=renamed(each.type, names.__getitem__),
                )
                for each in struct.fields
            )
            variants = (
                Variant(
                    each.name,
                    tuple(keys[k] for k in each.keys),
                    tuple(keys[k] for k in each.needed),
                )
                for each in struct.variants
            )
            structs[names[name]] = Struct(tuple(fields), struct.role, tuple(variants))
        return Schema(structs, {names[name]: each for name, each in self._schema.enums.items()})

    def path(self, path: str) -> str:
        """It must have no key of a map."""

        def step(found: re.Match[str]) -> str:
            key = json.loads(found["quoted"]) if found["quoted"] else found["name"]
            if key is None:
                return found[0]
            # A field that only another version of the schema has gets no number.
            return "." + self._fields.get(key, key if key in self._own_keys else "field")

        return _STEP.sub(step, path).removeprefix("$.").removeprefix(".")
