"""The package and the type names of a published schema."""

import keyword
import re
from collections.abc import Iterable

from wiremark.codegen.idl.thrift import RESERVED
from wiremark.codegen.naming import Scope, identifier, pascal, snake
from wiremark.data.infer.keys import singular, words_of
from wiremark.data.model import Publication
from wiremark.errors import InputError

_WORD = r"[a-z][a-z0-9]*(?:_[a-z0-9]+)*"
_PACKAGE = re.compile(rf"{_WORD}(?:\.{_WORD})*")
_TYPE = re.compile(r"[A-Z][A-Za-z0-9]*")
_LONGEST = 100
# Beside Thrift's list: keywords, and names that a language's own library or tools have taken.
_TAKEN_WORDS = """any array auto base boolean box builder chan char crate date debugger decimal
    defer error explicit export extern final fn friend func go google impl int internal java json
    let lock long loop main match math message mod move mut null number object operator option
    override params pub range record ref result sealed select short signed std str system template
    test time trait type typeof unsafe using value vec vendor where"""
_TAKEN = frozenset([*RESERVED.split(), *_TAKEN_WORDS.split(), *keyword.kwlist])


def publication(dataset_name: str, package: str | None, type_name: str | None) -> Publication:
    """By default both are named after the sample: events-2024.jsonl gives events.v1 and Event."""
    if package is not None and not (_PACKAGE.fullmatch(package) and len(package) <= _LONGEST):
        raise InputError(f"--package: {package!r} is not lower-case words such as shop.events.v1")
    if type_name is not None and not (_TYPE.fullmatch(type_name) and len(type_name) <= _LONGEST):
        raise InputError(f"--type: {type_name!r} is not a name such as OrderPlaced")
    stem = re.sub(r"-and-\d+-more$", "", dataset_name)
    words = [each for each in identifier(stem, snake, "0").split("_") if each[0].isalpha()]
    if words in ([], ["stdin"]):
        words = words_of(type_name) if type_name else ["data", "records"]
    one = [*words[:-1], singular(words[-1])]
    return Publication(
        package or snake(words + ["records"] * (snake(words) in _TAKEN)) + ".v1",
        type_name or pascal(one + ["record"] * (snake(one) in _TAKEN)),
    )


def type_identifier(name: str) -> str:
    """The user's own name, in a style that every language takes."""
    return name if _TYPE.fullmatch(name) else identifier(name, pascal, "type")


class TypeNames:
    """Hands out names that no IDL or language has to tell apart by a number."""

    def __init__(self, taken: Iterable[str]) -> None:
        self._taken = list(taken)

    def claim(self, name: str, *qualifiers: str) -> str:
        """A name that is taken gets the first of the qualifiers before it that makes it free."""
        choices = [name, *(f"{each} {name}" for each in qualifiers)]
        free = (each for each in choices if self._spelled(each) == identifier(each, pascal, "type"))
        self._taken.append(self._spelled(next(free, name)))
        return self._taken[-1]

    def _spelled(self, text: str) -> str:
        return Scope(self._taken).claim(text, pascal, "type")
