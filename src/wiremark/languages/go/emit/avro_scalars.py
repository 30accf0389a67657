"""What Go's Avro libraries are given for each scalar."""

from collections.abc import Container

from wiremark.codegen.idl.avro import AvroFile
from wiremark.codegen.idl.scalars import IDL_SCALARS
from wiremark.codegen.scalars import UNCHANGED, Conversion, LanguageScalars, ScalarForm
from wiremark.data.scalars import Kind, Scalar
from wiremark.languages.go.emit.scalars import SCALARS


def avro_scalars(
    file: AvroFile, times: Container[str], *, binds: bool = True
) -> LanguageScalars[ScalarForm]:
    """The library takes a time.Time for the logical types in `times`. Without `binds`, it is
    given only primitives."""

    def row(scalar: Scalar) -> ScalarForm:
        # On a string, a library uses the type's text methods.
        is_text = IDL_SCALARS[scalar].avro == "string"
        is_bound = is_text or scalar.kind is Kind.UUID or logical_type(scalar) in times
        conversion = UNCHANGED if binds and is_bound else _to_primitive(file, scalar)
        return ScalarForm(SCALARS.plain(scalar), avro=conversion)

    return LanguageScalars(**{kind.value: row for kind in Kind})


def fixed_type(file: AvroFile, scalar: Scalar) -> str:
    return own_name(file.fixed[scalar])


def own_name(avro_name: str) -> str:
    """The Go type for a named Avro type, whose name may have a namespace."""
    return f"avro{avro_name.replace('.', '_')}_"


def logical_type(scalar: Scalar) -> str:
    """Its name, or the empty string."""
    name: str = (IDL_SCALARS[scalar].avro_logical or {}).get("logicalType", "")
    return name


def _to_primitive(file: AvroFile, scalar: Scalar) -> Conversion:
    conversion = SCALARS.conversion(scalar, "avro")
    if scalar.kind is Kind.UUID and scalar.is_avro_string:
        return Conversion("({}).String()", "uuid.MustParse({})", "string")
    if scalar.kind is Kind.DECIMAL and scalar.scale is not None:
        # The library's own type for it is a big.Rat, which would be a detour.
        lift = f"decimals.Bytes({{}}, {scalar.scale}, {scalar.avro_size or 0})"
        conversion = Conversion(lift, f"decimals.FromBytes({{}}, {scalar.scale})", "[]byte")
    if scalar not in file.fixed:
        return conversion
    array = fixed_type(file, scalar)
    return conversion.then(Conversion(f"{array}({{}})", "({})[:]", array))
