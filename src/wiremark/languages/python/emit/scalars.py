"""How Python holds each scalar. A logical type with a spelling is the sample's text."""

from dataclasses import astuple, replace
from functools import partial

from wiremark.codegen.naming import Scope, snake
from wiremark.codegen.scalars import UNCHANGED, Conversion, LanguageScalars, ScalarForm
from wiremark.data.logical import tick_nanoseconds
from wiremark.data.model import Scalar, Schema
from wiremark.data.scalars import TIME_UNITS, Kind
from wiremark.languages.python.emit.names import check_imports

NUMBER = "int | float | Decimal"

_LOGICAL = """EPOCH, MICROSECOND, NANOS, Times, date_days, date_text, decimal_text, decimal_units,
    exact_units, fewest_bytes, uuid_bytes, uuid_text"""
_TIMES_PARAMETERS = ("scale", "digits", "step", "separator", "zone", "is_regular")
_AS_SIGNED = Conversion("(({} ^ 2**63) - 2**63)", "({} & (2**64 - 1))")
_COUNT = ScalarForm("int")
_DATETIME = ScalarForm(
    "datetime",
    to_base=Conversion("({} - EPOCH) // MICROSECOND", "EPOCH + MICROSECOND * {}"),
    # The mapping makes the message from what this lift gives.
    proto=Conversion("{}", "_datetime_of({})"),
    avro=UNCHANGED,
)


def _text(to_base: Conversion) -> ScalarForm:
    return ScalarForm("str", to_base=to_base, floor=UNCHANGED)


def _timestamp(scalar: Scalar, name: str = "time", *, is_published: bool = False) -> ScalarForm:
    """A worker's values are known to fit the scale, and a user's are not."""
    if not scalar.spelling:
        return _DATETIME
    if scalar.is_count:
        return _COUNT
    tick = tick_nanoseconds(scalar)
    nanos = Conversion(f"_parse_{name}({{}})", f"_print_{name}({{}})")
    ticks = Conversion(f"{{}} // {tick:_}", f"{{}} * {tick:_}") if tick > 1 else UNCHANGED
    message = Conversion("{}", "(at := {}).seconds * NANOS + at.nanos")
    to_base, proto = nanos.then(ticks), nanos.then(message)
    if is_published:
        digits = scalar.scale or 0
        # A message has room for all that is parsed, which is microseconds at least.
        to_base, proto = _exact_time(digits).then(to_base), _exact_time(max(digits, 6)).then(proto)
    return replace(_text(to_base), proto=proto)


def _exact_time(digits: int) -> Conversion:
    return Conversion(f"exact_time({{}}, {digits})", "{}")


def _uuid(scalar: Scalar, *, is_published: bool = False) -> ScalarForm:
    lift = "whole_uuid(uuid_bytes({}))" if is_published else "uuid_bytes({})"
    form = _text(Conversion(lift, "uuid_text({})"))
    return replace(form, avro=UNCHANGED) if scalar.is_avro_string else form


def _date(scalar: Scalar) -> ScalarForm:
    return _COUNT if scalar.is_count else _text(Conversion("date_days({})", "date_text({})"))


def _decimal(scalar: Scalar, *, is_published: bool = False) -> ScalarForm:
    form, digits = _text(UNCHANGED), UNCHANGED
    if scalar.is_number:
        digits = Conversion("number_digits({})", "{}")
        floor = Conversion(digits.lift, "plain_number({})")
        digits = floor if is_published else digits
        form = ScalarForm(NUMBER, to_base=digits, floor=floor)
    if scalar.scale is None:
        return form
    has_its_scale = not (scalar.is_number or scalar.is_irregular)
    lift = "int({}.replace('.', ''))" if has_its_scale else f"decimal_units({{}}, {scalar.scale})"
    if is_published:
        lift = f"exact_units({{}}, {scalar.scale})"
    units = digits.then(Conversion(lift, f"decimal_text({{}}, {scalar.scale})"))
    size = scalar.avro_size
    as_bytes = "fewest_bytes({})" if size is None else f"{{}}.to_bytes({size}, signed=True)"
    avro = units.then(Conversion(as_bytes, "int.from_bytes({}, signed=True)"))
    return replace(form, to_base=units if scalar.base == Scalar.I64 else digits, avro=avro)


SCALARS = LanguageScalars(
    bool=ScalarForm("bool"),
    i32=ScalarForm("int"),
    i64=ScalarForm("int"),
    u64=ScalarForm("int", avro=_AS_SIGNED),
    f32=ScalarForm("float"),
    f64=ScalarForm("float"),
    string=ScalarForm("str"),
    bytes=ScalarForm("bytes"),
    timestamp=_timestamp,
    uuid=_uuid,
    date=_date,
    decimal=_decimal,
)


def worker_kind(scalar: Scalar) -> str:
    """What the worker and codec files call it. Only a datetime is a `timestamp` there."""
    if scalar.is_number:
        return str(scalar.base) if scalar.is_count else "number"
    return "time_text" if scalar.kind is Kind.TIMESTAMP and scalar.spelling else str(scalar)


def scalars_of(schema: Schema) -> list[Scalar]:
    return [each for each in schema.types() if isinstance(each, Scalar)]


def holds_numbers(schema: Schema) -> bool:
    return any(worker_kind(each) == "number" for each in scalars_of(schema))


def times_arguments(time: Scalar) -> tuple[object, ...]:
    """Those of the worker's `Times`."""
    assert time.spelling
    digits, step, separator, zone, _, is_regular = astuple(time.spelling)
    return time.scale, digits, step, separator, zone, is_regular


def _times_names(schema: Schema) -> dict[tuple[object, ...], str]:
    """A name for each spelling of a timestamp, by its `times_arguments`."""
    scope = Scope()
    times = {times_arguments(it): it for it in scalars_of(schema) if worker_kind(it) == "time_text"}
    return {
        arguments: scope.claim(f"time in {TIME_UNITS[each.scale or 0]}", snake, "time")
        if len(times) > 1
        else "time"
        for arguments, each in times.items()
    }


def mapping_scalars(schema: Schema) -> LanguageScalars[ScalarForm]:
    """With the conversions that `conversion_names` defines."""
    names = _times_names(schema)

    def timestamp(scalar: Scalar) -> ScalarForm:
        if worker_kind(scalar) != "time_text":
            return _timestamp(scalar)
        return _timestamp(
            scalar, names[times_arguments(scalar)], is_published=bool(schema.published)
        )

    rows = {str(kind): row for kind, row in SCALARS.rows.items()}
    rows["timestamp"] = timestamp
    rows["uuid"] = partial(_uuid, is_published=bool(schema.published))
    rows["decimal"] = partial(_decimal, is_published=bool(schema.published))
    return LanguageScalars(**rows)


def number_imports(schema: Schema) -> list[str]:
    """Only where they are needed, so that a codec that imports `decimal` pays for it."""
    return ["from wiremark_numbers import number_digits, plain_number"] * holds_numbers(schema)


def conversion_names(schema: Schema) -> list[str]:
    """Statements that define what the conversions to base types and IDLs use."""
    lines = [f"from wiremark_logical import ({_LOGICAL})", *number_imports(schema)]
    lines += check_imports(schema)
    for arguments, name in _times_names(schema).items():
        named = (f"{key}={it!a}" for key, it in zip(_TIMES_PARAMETERS, arguments, strict=True))
        lines += [
            f"_{name} = Times({', '.join(named)})",
            f"_parse_{name}, _print_{name} = _{name}.to_nanoseconds, _{name}.from_nanoseconds",
        ]
    return lines
