"""How Go holds each scalar."""

from wiremark.codegen.scalars import UNCHANGED, Conversion, LanguageScalars, ScalarForm
from wiremark.data.model import Schema
from wiremark.data.scalars import Kind, Scalar

# Packages start in the order of their paths, and the worker's clock must precede the libraries.
MODULE = "adapter"

_UUID, _DECIMAL = "github.com/google/uuid", "github.com/shopspring/decimal"
_REQUIREMENTS = {Kind.UUID: f"{_UUID} v1.6.0", Kind.DECIMAL: f"{_DECIMAL} v1.6.0"}
# The packages that the table uses, by the text that shows a file to need one.
SCALAR_IMPORTS = {
    "time.": "time",
    "uuid.": _UUID,
    "decimal.": _DECIMAL,
    "worker.": f"{MODULE}/worker",
    "decimals.": f"{MODULE}/worker/decimals",
}

_TICKS = {
    0: Conversion("({}).Unix()", "time.Unix({}, 0).UTC()", "int64"),
    3: Conversion("({}).UnixMilli()", "time.UnixMilli({}).UTC()", "int64"),
    6: Conversion("({}).UnixMicro()", "time.UnixMicro({}).UTC()", "int64"),
    9: Conversion("({}).UnixNano()", "time.Unix(0, {}).UTC()", "int64"),
}


def scalar_kinds(schema: Schema) -> set[Kind]:
    return {each.kind for each in schema.types() if isinstance(each, Scalar)}


def requirements(schema: Schema) -> list[str]:
    """The modules that the plain types need, each with its version."""
    return [each for kind, each in _REQUIREMENTS.items() if kind in scalar_kinds(schema)]


def _timestamp(scalar: Scalar) -> ScalarForm:
    ticks, proto = _TICKS[scalar.scale or 0], Conversion("protoTime({})", "plainTime({})")
    if scalar.spelling:
        return ScalarForm("time.Time", to_base=ticks, mark="w.Instant({})", proto=proto)
    fbs = Conversion(ticks.lift, "fromMicros({})")
    return ScalarForm("time.Time", to_base=ticks, floor=UNCHANGED, proto=proto, fbs=fbs)


def _decimal(scalar: Scalar) -> ScalarForm:
    to_base = Conversion("decimals.Text({})", "decimals.Parse({})", "string")
    if scalar.base == Scalar.I64:
        scale = scalar.scale or 0
        to_base = Conversion(
            f"decimals.Unscaled({{}}, {scale})", f"decimal.New({{}}, {-scale})", "int64"
        )
    return ScalarForm("decimal.Decimal", to_base=to_base, mark="w.String(decimals.Text({}))")


_AS_INT64 = Conversion("int64({})", "uint64({})", "int64")
_AS_FLOAT64 = Conversion("float64({})", "float32({})", "float64")
SCALARS = LanguageScalars(
    bool=ScalarForm("bool"),
    i32=ScalarForm("int32"),
    i64=ScalarForm("int64"),
    u64=ScalarForm("uint64", thrift=_AS_INT64, avro=_AS_INT64),
    f32=ScalarForm("float32", thrift=_AS_FLOAT64),
    f64=ScalarForm("float64"),
    string=ScalarForm("string"),
    bytes=ScalarForm("[]byte"),
    timestamp=_timestamp,
    uuid=ScalarForm(
        "uuid.UUID",
        to_base=Conversion("({})[:]", "uuid.UUID(worker.UUID({}))", "[]byte"),
        floor=UNCHANGED,
    ),
    date=ScalarForm(
        "time.Time", to_base=Conversion("worker.Days({})", "worker.FromDays({})", "int32")
    ),
    decimal=_decimal,
)
