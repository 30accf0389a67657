"""What the mappings to every IDL share."""

from dataclasses import dataclass

from wiremark.codegen.source_text import join_blocks, split_steps, text
from wiremark.data.model import StructRef
from wiremark.languages.csharp.emit.plain import CSharpTypes, block

# The statements that map each field of a struct.
Steps = list[list[str]]


@dataclass(frozen=True)
class IdlMapping:
    usings: list[str]
    own_root: str
    # Those of the class `Mapping`.
    members: list[list[str]]
    # What follows Lift and Lower in the names of the root's methods.
    root_name: str

    def declaration(self) -> list[str]:
        summary = "Lift gives the library's own form of a value, and Lower goes back."
        return [
            f"/// <summary>{summary}</summary>",
            *block("static class Mapping", join_blocks(self.members)),
        ]

    def adapter_members(self, own_root: str) -> list[str]:
        """Those that every adapter has alike."""
        return [
            "public byte[] Encode(Root value) => EncodeOwn(Lift(value));",
            "public Root Decode(byte[] data) => Lower(DecodeOwn(data));",
            f"public {own_root} Lift(Root value) => Mapping.LiftRoot(value);",
            f"public Root Lower({own_root} own) => Mapping.LowerRoot(own);",
        ]

    def worker_files(self) -> dict[str, str]:
        mapped = [
            *self.adapter_members(self.own_root),
            f"public abstract byte[] EncodeOwn({self.own_root} own);",
            f"public abstract {self.own_root} DecodeOwn(byte[] data);",
        ]
        blocks = [
            [f"using {name};" for name in self.usings],
            ["namespace Wiremark;"],
            block(f"abstract class Mapped : ICodec, IOwnTypes<{self.own_root}>", mapped),
            self.declaration(),
        ]
        return {"Mapping.cs": text(blocks)}


def variant_check(types: CSharpTypes, name: str, owner: str) -> list[str]:
    """Throws for a value that no variant holds whole. A worker has none, so it does not check."""
    variants, identifiers = types.schema.structs[name].variants, types.names.fields[name]
    if not (types.schema.published and variants):
        return []
    counts = {
        key: f"{owner}.{identifiers[key]} is null ? 0 : 1" for each in variants for key in each.keys
    }
    lines = ["int present = 0;", *(f"present += {each};" for each in counts.values())]
    lines.append("bool fits = present == 0;")
    for each in variants:
        pattern = ", ".join(f"{identifiers[key]}: not null" for key in each.needed)
        others = "".join(f" + ({counts[key]})" for key in each.keys if key not in each.needed)
        lines.append(
            f"fits |= present == {len(each.needed)}{others} && {owner} is {{ {pattern} }};"
        )
    problem = f"the optional fields of this {types.names.types[name]} fit none of its kinds"
    return [*lines, *block("if (!fits)", [f'throw new System.ArgumentException("{problem}");'])]


def variant_lift(
    types: CSharpTypes, name: str, branches: list[tuple[str, str]]
) -> tuple[list[str], list[list[str]]]:
    """The step that chooses a struct's variant, and the method that it calls, if any."""
    if not (check := variant_check(types, name, "value")):
        return first_that_holds(branches), []
    head = f"static void CheckVariant({types.spell_outside(StructRef(name))} value)"
    remark = "// Only the fields of one kind are written, so any other would be lost."
    return ["CheckVariant(value);", *first_that_holds(branches)], [[remark, *block(head, check)]]


def lift_method(name: str, plain: str, own: str, made: str, steps: Steps) -> list[list[str]]:
    """Its steps fill `own`, which starts as `made`, from `value`."""
    body, parts = _in_parts(f"Lift{name}", plain, own, steps)
    head = f"public static {own} Lift{name}({plain} value)"
    return [block(head, [f"{own} own = {made};", *body, "return own;"]), *parts]


def lower_method(name: str, plain: str, own: str, made: str, steps: Steps) -> list[list[str]]:
    """Its steps fill `value`, which starts as `made`, from `own`."""
    body, parts = _in_parts(f"Lower{name}", plain, own, steps)
    head = f"public static {plain} Lower{name}({own} own)"
    return [block(head, [f"{plain} value = {made};", *body, "return value;"]), *parts]


def fill_method(name: str, plain: str, own: str, steps: Steps) -> list[list[str]]:
    """A variant's lower, which fills a part of the plain value that it is given."""
    body, parts = _in_parts(f"Lower{name}", plain, own, steps)
    return [block(f"static void Lower{name}({own} own, {plain} value)", body), *parts]


def first_that_holds(branches: list[tuple[str, str]]) -> list[str]:
    """Runs the statement of the first true condition."""
    return [
        f"{'else ' if index else ''}if ({condition}) {statement}"
        for index, (condition, statement) in enumerate(branches)
    ]


def _in_parts(name: str, plain: str, own: str, steps: Steps) -> tuple[list[str], list[list[str]]]:
    body, parts = split_steps(name, "value, own", steps)
    head = f"static void {{}}({plain} value, {own} own)"
    return body, [block(head.format(part), lines) for part, lines in parts.items()]
