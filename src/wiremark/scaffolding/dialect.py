"""Whether a project's converter will read the sample's JSON as it was read here."""

from collections.abc import Sequence

from google.protobuf import json_format, message_factory

from wiremark.data.conform import Mismatch, record_reader
from wiremark.data.dataset import Dataset
from wiremark.data.given import Dialect
from wiremark.data.model import Scalar
from wiremark.data.paths import places
from wiremark.data.read.strict_json import parsed
from wiremark.data.scalars import Kind
from wiremark.errors import InputError
from wiremark.languages.codec import Codec
from wiremark.request.inputs import Inputs
from wiremark.scaffolding.json_values import json_value
from wiremark.scaffolding.own_schema import OwnSchema

_OTHERWISE = "leave out --schema, so that the types are inferred from the JSON as it is"
_ADVICE = {
    "proto": f"Choose a codec built from the .proto, which reads ProtoJSON, or {_OTHERWISE}.",
    "avro": "Give the records as an Avro file, or as JSON with every field, bare unions and "
    f"bytes in base64, or {_OTHERWISE}.",
    "json": f"Write those values as their types say, or {_OTHERWISE}.",
}


def require_readable(inputs: Inputs, dataset: Dataset, own: OwnSchema, codec: Codec) -> None:
    dataset = dataset.for_format(codec.header.wire_format)
    if not dataset.texts:
        return
    advice = _ADVICE[own.copy.idl]
    if inputs.bytes_as == "hex" and (path := _respelled_bytes(dataset)):
        cause: str | None = f"{path}: its bytes are in hex, and would be taken for base64"
        advice = f"Write them in base64, or {_OTHERWISE}."
    elif own.describes(codec) and codec.header.idl == "proto":
        cause, advice = _proto_json_fault(dataset.texts, own), "Write the sample as ProtoJSON."
    else:
        cause = _plain_json_fault(dataset.texts, dataset)
    if cause:
        raise InputError(
            f"the converter of {codec.id} could not read this sample: {cause}\n{advice}"
        )


def _respelled_bytes(dataset: Dataset) -> str | None:
    """The first place whose bytes JSON codecs were given as text."""
    if not dataset.json_form:
        return None
    own, form = (
        [path for path, it in places(each) if isinstance(it, Scalar) and it.kind is Kind.BYTES]
        for each in (dataset.schema, dataset.json_form[0])
    )
    # The last, as those of google.protobuf.Any are not in the JSON's form either.
    return next((path for path in reversed(own) if path not in form), None)


def _proto_json_fault(texts: Sequence[bytes], own: OwnSchema) -> str | None:
    root = own.source.root
    message = message_factory.GetMessageClass(root)
    try:
        for text in texts:
            json_format.Parse(text, message(), descriptor_pool=root.file.pool)
    except json_format.ParseError as error:
        return str(error).splitlines()[0]
    return None


def _plain_json_fault(texts: Sequence[bytes], dataset: Dataset) -> str | None:
    schema = dataset.schema
    read = record_reader(schema, Dialect.JSON)
    keep_digits = any(isinstance(each, Scalar) and each.is_number for each in schema.types())
    for text, record in zip(texts, dataset.records, strict=True):
        try:
            plain = read(parsed(text, keep_digits=keep_digits))
        except Mismatch as mismatch:
            return f"{mismatch.places[0]}: {mismatch.problems[0][1]}"
        if plain != record:
            before, after = json_value(schema, record), json_value(schema, plain)
            keys = before | after if type(before) is type(after) is dict else {}
            key = next((each for each in keys if before.get(each) != after.get(each)), "$")
            return f"{key}: without the schema's own rules, it would be read as another value"
    return None
