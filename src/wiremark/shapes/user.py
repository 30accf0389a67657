"""A name and an age, from the study at github.com/luochunji/SerializableDemo."""

from wiremark.schema.model import ROOT, Field, Record, Scalar, Schema, Struct

SCHEMA = Schema({ROOT: Struct((Field("name", Scalar.STRING), Field("age", Scalar.I32)))})


def records() -> list[Record]:
    return [{"name": "小明", "age": 18}]
