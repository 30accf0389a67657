# /// wiremark
# wire_format = "json"
# threads = "shared"
# version = "2.14.4"
# dependencies = ["pydantic==$version"]
# offers = ["own", "peek"]
# logical_types = true
# keys.bare = ["root", "mixed"]
# # Before Python 3.12 it refuses the TypedDict of `typing`.
# types.imports = ["import pydantic", "from typing_extensions import TypeAliasType, TypedDict"]
# types.alias = "TypeAliasType"
# [types.classes]
# # By default it takes bytes for UTF-8. defer_build builds a model once, when all are declared.
# bases = 'pydantic.BaseModel, ser_json_bytes="base64", val_json_bytes="base64", defer_build=True'
# field = "pydantic.Field(alias=$key)"
# omitted_field = "pydantic.Field(None, alias=$key)"
# ///
from functools import partial
from typing import Any, NewType, cast

import pydantic
import wiremark_classes as classes
import wiremark_dicts as dicts


def _adapter(record: Any) -> Any:
    # An adapter takes no settings for a TypedDict or a model, unless that has another name.
    settings = pydantic.ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")
    return pydantic.TypeAdapter(cast(Any, NewType("Record", record)), config=settings)


_plain = _adapter(dicts.Root)
encode, decode = _plain.dump_json, _plain.validate_json
peek = _adapter(dicts.Last).validate_json
_own = _adapter(classes.Root)
lift, decode_own = _own.validate_python, _own.validate_json
# exclude_unset leaves out what the sample leaves out.
encode_own = partial(_own.dump_json, by_alias=True, exclude_unset=True)
lower = partial(_own.dump_python, by_alias=True)
