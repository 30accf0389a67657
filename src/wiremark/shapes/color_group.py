"""An id, a name and four colours, from the study at github.com/smallnest/gosercomp."""

from wiremark.schema.model import ROOT, Field, ListOf, Record, Scalar, Schema, Struct

_FIELDS = (
    Field("id", Scalar.I32),
    Field("name", Scalar.STRING),
    Field("colors", ListOf(Scalar.STRING)),
)
SCHEMA = Schema({ROOT: Struct(_FIELDS)})


def records() -> list[Record]:
    return [{"id": 1, "name": "Reds", "colors": ["Crimson", "Red", "Ruby", "Maroon"]}]
