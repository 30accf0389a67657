"""Fitting a codec file to one schema: without its header, and what the schema has no use for."""

import json
import re
from collections.abc import Collection, Iterator, Mapping
from typing import TypeAlias

from tree_sitter import Node

from wiremark.codegen.syntax import Syntax, descendants, edited, text_of
from wiremark.languages.node.emit.convert import KINDS
from wiremark.languages.node.scaffold.modules import GRAMMAR, key_of, parsed, part, pruned
from wiremark.system import tools
from wiremark.system.children import run_step

_Edit: TypeAlias = tuple[int, int, str]

_HEADER = re.compile(r"^// /// wiremark\n.*?^// ///$\n?", re.MULTILINE | re.DOTALL)
_MARK = re.compile(r"[ \t]*// scaffold: (?:omit|only with (.+))\n?")
# A setting that follows from `largest` alone.
_LIMIT = re.compile(r"(?:\w+\.)?largest\.(integer|timestamp)")
_COMPARISON = re.compile(r"(?:Math\.max|[\d\s(),*+-])+[<>]=?[\d\s()*+-]+")
_CONVERTER = re.compile(r"(?:\w+\.)?(?:prepared|revived)")
# What may stand between a table of functions by kind and the call or the name that shows it as one.
_AROUND_TABLE = (
    *("object", "spread_element", "parenthesized_expression"),
    *("binary_expression", "ternary_expression", "arguments"),
)


def with_marks_applied(source: str, present: Collection[str]) -> str:
    """Without what a `// scaffold:` comment rules out, and the functions for absent kinds."""
    return _MARK.sub("", pruned(_MARKED, source, [f"has {each}" for each in present]))


def fitted(
    source: str, kinds: Collection[str], largest: Mapping[str, int], node: tools.Installed
) -> str:
    source = with_marks_applied(_HEADER.sub("", source, count=1), kinds)
    settled = dict(_settings(parsed(source), largest, node))
    off = {part(each.parent, "name") for each, is_on in settled.items() if not is_on}
    source = edited(source, [_replacing(each, json.dumps(it)) for each, it in settled.items()])
    while edit := next(
        filter(None, (_folded(it, off) for it in descendants(parsed(source)))), None
    ):
        source = edited(source, [edit])
    return source


def kinds_named(source: str) -> set[str]:
    members = (each for each in descendants(parsed(source)) if _is_in_object(each))
    return {key_of(each) for each in members}.intersection(KINDS)


def without_conversions(source: str) -> str:
    """For a schema with nothing to convert, `prepared(encode, functions)` is `encode`."""
    edits = []
    for call in descendants(parsed(source)):
        if _CONVERTER.fullmatch(part(call, "function")):
            first = call.children[-1].named_children[0]
            edits += [(call.start_byte, first.start_byte, ""), (first.end_byte, call.end_byte, "")]
    return edited(source, edits)


def with_root_named(source: str, full_name: str, variable: str) -> str:
    """A protobuf codec looks up `wiremark.Root`, and keeps it in a constant `Root`."""
    names = {("string_fragment", "wiremark.Root"): full_name, ("identifier", "Root"): variable}
    nodes = ((each, (each.type, text_of(each))) for each in descendants(parsed(source)))
    return edited(source, [_replacing(each, names[it]) for each, it in nodes if it in names])


def _conditions(node: Node) -> list[str]:
    before = node.prev_sibling
    if before and (mark := _MARK.fullmatch(text_of(before))):
        return [f"has {each}" for each in (mark[1] or "nothing").split()]
    if _is_in_object(node) and key_of(node) in KINDS and _is_table(node.parent):
        return [f"has {key_of(node)}"]
    return []


def _is_in_object(node: Node) -> bool:
    return node.parent is not None and node.parent.type == "object"


def _is_table(node: Node | None) -> bool:
    while node and node.type in _AROUND_TABLE:
        node = node.parent
    is_named = part(node, "name") in ("printers", "revivers")
    return is_named or bool(_CONVERTER.fullmatch(part(node, "function")))


def _settings(
    root: Node, largest: Mapping[str, int], node: tools.Installed
) -> Iterator[tuple[Node, bool]]:
    constants = (each for each in root.children if text_of(each).startswith("const "))
    for value in (each.children[1].child_by_field_name("value") for each in constants):
        text, count = _LIMIT.subn(lambda it: str(largest[it[1]]), text_of(value) if value else "")
        if value and count and _COMPARISON.fullmatch(text):
            yield value, run_step("node", [node.path, "-p", f"String({text})"]).strip() == "true"


def _folded(node: Node, off: Collection[str]) -> _Edit | None:
    """What is left of a choice by a setting that is off."""
    if node.type == "ternary_expression" and part(node, "condition") in off:
        return _replacing(node, part(node, "alternative"))
    if node.type == "if_statement" and part(node, "condition")[1:-1] in off:
        return _replacing(node, part(node, "alternative").removeprefix("else"))
    both = re.fullmatch(r"\.\.\.\((\w+) && (\{.*\})\)", text_of(node), re.DOTALL)
    if both and _is_in_object(node) and (both[1] in off or not both[2][1:-1].strip()):
        first, last = node, node.next_sibling
        while first.prev_sibling and first.prev_sibling.type == "comment":
            first = first.prev_sibling
        return first.start_byte, (last if last and last.type == "," else node).end_byte, ""
    return None


def _replacing(node: Node, text: str) -> _Edit:
    return node.start_byte, node.end_byte, text


_MARKED = Syntax(GRAMMAR, _conditions)
