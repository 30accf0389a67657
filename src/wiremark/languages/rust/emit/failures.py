"""What a mapping does with a value that it cannot read."""

import re
from dataclasses import dataclass

from wiremark.languages.rust.emit.syntax import literal

NO_ALTERNATIVE = "a mixed value holds none of its alternatives"
# Each mapping declares it, for where it takes such a field.
INCOMPLETE = 'const INCOMPLETE: &str = "a record lacks a field that its kind needs";'


@dataclass(frozen=True)
class Failures:
    """A worker catches a panic, but code that a user keeps must return the error."""

    are_returned: bool

    def imports(self) -> list[str]:
        return ["use crate::{Error, Result};"] if self.are_returned else []

    def result(self, type_: str) -> str:
        return f"Result<{type_}>" if self.are_returned else type_

    def ok(self, value: str) -> str:
        return f"Ok({value})" if self.are_returned else value

    def ok_lines(self, value: list[str]) -> list[str]:
        return self.ok("\n".join(value)).split("\n")

    def error(self, message: str) -> str:
        """In place of a function's result."""
        return ("Err({}.into())" if self.are_returned else "panic!({})").format(literal(message))

    def passed_on(self, call: str) -> str:
        return f"{call}?" if self.are_returned else call

    def checked(self, conversion: str) -> str:
        """The expression unwraps each Result, and expects each Option."""
        if not self.are_returned:
            return conversion
        return re.sub(r'\.expect\(("[^"]*")\)', r".ok_or(\1)?", conversion).replace(
            ".unwrap()", "?"
        )


def mapped(option: str, body: str) -> str:
    """The Option with `body` in place of its value `v`."""
    if body == "v":
        return option
    return f"{option}.map(|v| {_closed(body)})" + (".transpose()?" if "?" in body else "")


def collected(items: str, pattern: str, body: str) -> str:
    collect = "collect::<Result<_, _>>()?" if "?" in body else "collect()"
    return f"{items}.map(|{pattern}| {_closed(body)}).{collect}"


def _closed(body: str) -> str:
    """As the body of a closure, which has a Result of its own if it can fail."""
    return f"Ok::<_, Error>({body})" if "?" in body[:-1] else body.removesuffix("?")
