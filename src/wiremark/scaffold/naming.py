"""The package and the type name of a published schema."""

import re

from wiremark.codegen.naming import Scope, pascal, snake
from wiremark.data.model import Publication
from wiremark.errors import InputError

_PACKAGE = re.compile(r"[a-z][a-z0-9_]*(\.[a-z][a-z0-9_]*)*")
_TYPE = re.compile(r"[A-Z][A-Za-z0-9]*")


def publication(dataset_name: str, package: str | None, type_name: str | None) -> Publication:
    """By default both are named after the sample: events.jsonl gives events.v1 and Event."""
    if package is not None and not _PACKAGE.fullmatch(package):
        raise InputError(f"--package: {package!r} is not lower-case words such as shop.events.v1")
    if type_name is not None and not _TYPE.fullmatch(type_name):
        raise InputError(f"--type: {type_name!r} is not a name such as OrderPlaced")
    return Publication(
        package or f"{Scope().claim(dataset_name, snake, 'records')}.v1",
        type_name or Scope().claim(dataset_name.removesuffix("s"), pascal, "record"),
    )
