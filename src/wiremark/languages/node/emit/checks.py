"""What a scaffold's lift refuses, since the IDL would lose it. A worker's records always fit."""

from collections.abc import Sequence

from wiremark.codegen.scalars import UNCHANGED, Conversion, LanguageScalars, ScalarForm, Target
from wiremark.data.model import Field, Scalar, Schema, Struct, Type
from wiremark.data.scalars import Kind
from wiremark.languages.node.emit.plain import field_value, has_marker
from wiremark.languages.node.emit.scalars import SCALARS
from wiremark.languages.node.emit.syntax import literal, property_name


def checks_import(schema: Schema) -> list[str]:
    return ['const checks = require("./worker/checks.js");'] if schema.published else []


def variant_checks(schema: Schema, struct: Struct) -> list[str]:
    """Statements that throw if `value` has a field that its variant lacks."""
    if not (schema.published and struct.variants):
        return []
    tests = (f"{has_marker(schema, struct, it)} ? {literal(it.name)} : " for it in struct.variants)
    lines = [f"const variant = {''.join(tests)}null;"]
    for member in struct.fields:
        homes = [each.name for each in struct.variants if member.key in each.keys]
        # The first variant's marker is never out of place.
        if homes and member.key != struct.variants[0].marker:
            elsewhere = " && ".join(f"variant !== {literal(each)}" for each in homes)
            lines.append(
                f"if ({field_value(schema, struct, member)} != null && {elsewhere}) "
                f"throw checks.strayField({literal(member.key)}, variant);"
            )
    return lines


def choice_checks(schema: Schema, struct: Struct, members: Sequence[Field]) -> list[str]:
    """Statements that throw if `value` has several of these members of a oneof or a union."""
    if not schema.published or schema.is_bare(struct) or len(members) < 2:
        return []
    values = (f"{property_name(it.key)}: {field_value(schema, struct, it)}" for it in members)
    return [f"checks.atMostOne({{ {', '.join(values)} }});"]


def time_limits(time: Scalar, idl: str | None) -> str:
    """The arguments of `isTime` after the text."""
    assert time.spelling
    # Under a user's schema, the sample itself may give a local time a zone.
    zone = "required" if time.spelling.zone else "none" if time.spelling.is_regular else "any"
    return f"{time.scale if idl == 'avro' else 9}, {literal(zone)}"


def decimal_limits(decimal: Scalar, idl: str | None) -> str:
    """The argument of `isDecimal` after the text, if the format sets any limits."""
    limits = {"precision": decimal.precision, "scale": decimal.scale}
    return literal(limits) if idl and None not in limits.values() else ""


class _CheckedScalars(LanguageScalars[ScalarForm]):
    """The conversions read a text by its positions, so they would take any for some value."""

    def conversion(self, type_: Type | None, target: Target) -> Conversion:
        conversion = SCALARS.conversion(type_, target)
        if conversion == UNCHANGED or not isinstance(type_, Scalar):
            return conversion
        match type_.kind:
            case Kind.UUID | Kind.DATE:
                check, limits = str(type_.kind), ""
            case Kind.TIMESTAMP if type_.spelling:
                check, limits = "time", time_limits(type_, target)
            case Kind.DECIMAL:
                check, limits = "decimal", decimal_limits(type_, target)
            case _:
                return conversion
        # A conversion is a format string.
        more = limits and ", " + limits.replace("{", "{{").replace("}", "}}")
        return Conversion(f"checks.{check}({{}}{more})", "{}").then(conversion)


def mapping_scalars(schema: Schema) -> LanguageScalars[ScalarForm]:
    rows = {kind.value: row for kind, row in SCALARS.rows.items()}
    return _CheckedScalars(**rows) if schema.published else SCALARS
