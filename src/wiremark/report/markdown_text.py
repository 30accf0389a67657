"""Text as GitHub-flavoured Markdown, in which it stays text."""

import re
from collections.abc import Iterable

from wiremark.report.layout import printable

# Markup anywhere in a line, and what makes a link of an address.
_MARKUP = re.compile(r"[\\*_\[\]|~#$]|:(?=//)|(?<=www)\.", re.IGNORECASE)
_LIST_MARKER = re.compile(r"^(\d*)([-+]|[.)](?!\d))")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "`": "&#96;"})
# GitHub notifies whoever is named so, however it is escaped, unless it is in code.
_MENTION = re.compile(r"(?<![a-zA-Z0-9])@[a-zA-Z0-9]+")
_OWN_COMMAND = re.compile(r"&#96;(wiremark [a-z -]+)&#96;")


def grid(rows: Iterable[Iterable[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def items(texts: Iterable[str]) -> str:
    return "\n".join(f"- {escaped(text)}" for text in texts)


def escaped(text: str) -> str:
    one_line = " ".join(printable(text).split())
    safe = _MARKUP.sub(r"\\\g<0>", one_line).translate(_ENTITIES)
    safe = _LIST_MARKER.sub(r"\1\\\2", safe)
    return _OWN_COMMAND.sub(r"`\1`", _MENTION.sub(r"<code>\g<0></code>", safe))
