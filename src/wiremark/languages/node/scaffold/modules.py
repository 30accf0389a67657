"""Leaving out of CommonJS modules all that the entry module does not lead to."""

import posixpath
import re
from collections.abc import Collection, Iterator, Mapping

import tree_sitter_javascript
from tree_sitter import Node

from wiremark.codegen.syntax import Syntax, descendants, edited, text_of

GRAMMAR = tree_sitter_javascript.language()
# Stands for every export of a module that is used as a whole.
_ALL = "*"
_EXPORT = "exports."
# What only a worker calls. A module may still ask another for one by name.
_OFFERS = {"lift", "lower", "encodeOwn", "decodeOwn", "peek", "encoderInto"}
_BLANK_LINE = re.compile(r"^[ \t]*$", re.MULTILINE)
# White space to JavaScript. It tells the lines that were blank from those that a cut leaves.
_WAS_BLANK = "\f"


def reached_modules(files: Mapping[str, str], entry: str) -> dict[str, str]:
    wanted: dict[str, set[str]] = {entry: {_ALL}}
    kept, pending = {}, [entry]
    while pending:
        name = pending.pop()
        kept[name] = files[name]
        if not name.endswith(".js"):
            continue
        kept[name] = pruned(_MODULES, files[name], _kept_exports(files[name], wanted[name]))
        for other, taken in _imports(name, kept[name]):
            if other in files and not (other in wanted and taken <= wanted[other]):
                wanted[other] = wanted.get(other, set()) | taken
                pending.append(other)
    return kept


def pruned(syntax: Syntax, source: str, keep: Collection[str]) -> str:
    """With no blank line or comma left in place of what goes."""
    (cut,) = syntax.pruned({"": _BLANK_LINE.sub(_WAS_BLANK, source)}, keep).values()
    commas = [
        (node.start_byte, node.end_byte, "")
        for node in descendants(syntax.parsed(cut))
        if node.type == "," and _follows_nothing(node)
    ]
    lines = edited(cut, commas).split("\n")
    return "\n".join(each.replace(_WAS_BLANK, "") for each in lines if each.strip(" \t"))


def parsed(source: str) -> Node:
    return _MODULES.parsed(source)


def part(node: Node | None, field: str) -> str:
    """The text of a node's field, which is empty if there is none."""
    child = node.child_by_field_name(field) if node else None
    return text_of(child) if child else ""


def key_of(member: Node) -> str:
    """Of a member of an object, or of a pattern that takes one apart."""
    is_short = member.type.startswith("shorthand")
    return text_of(member) if is_short else part(member, "key") or part(member, "name")


def exported(source: str) -> set[str]:
    names = (name for node in descendants(parsed(source)) for name in _declared(node))
    return {name.removeprefix(_EXPORT) for name in names if name.startswith(_EXPORT)}


def required_paths(root: Node) -> Iterator[tuple[Node, Node]]:
    """Each call of `require` or `require.resolve`, with the text inside its string."""
    for node in descendants(root):
        is_call = node.type == "call_expression"
        if is_call and part(node, "function") in ("require", "require.resolve"):
            texts = (each for each in descendants(node) if each.type == "string_fragment")
            if path := next(texts, None):
                yield node, path


def _follows_nothing(comma: Node) -> bool:
    before = comma.prev_sibling
    while before and before.type == "comment":
        before = before.prev_sibling
    is_in_object = comma.parent is not None and comma.parent.type in ("object", "object_pattern")
    return is_in_object and before is not None and before.type in ("{", ",")


def _kept_exports(source: str, wanted: set[str]) -> list[str]:
    names = wanted | (exported(source) - _OFFERS if _ALL in wanted else set())
    return [_EXPORT + each for each in names]


def _declared(node: Node) -> list[str]:
    if not (parent := node.parent) or not node.is_named or node.type == "comment":
        return []
    match parent.type, node.type:
        case "program", ("function_declaration" | "class_declaration"):
            return [part(node, "name")]
        case "program", "lexical_declaration":
            targets = (each.child_by_field_name("name") for each in node.named_children)
            return [name for each in targets if each for name in _bound(each)]
        case "program", "expression_statement":
            target = part(node.children[0], "left").removeprefix("module.")
            return [target] if re.fullmatch(r"exports\.\w+", target) else []
        case "object_pattern", _ if _depth(parent) == 3:
            return _bound(node)
        case "object", _ if key := key_of(node):
            is_export = part(parent.parent, "left") == "module.exports" or key == "encoderInto"
            return [_EXPORT + key] if is_export else []
    return []


def _depth(node: Node) -> int:
    return 1 + _depth(node.parent) if node.parent else 0


def _bound(pattern: Node) -> list[str]:
    kinds = ("identifier", "shorthand_property_identifier_pattern")
    return [text_of(each) for each in descendants(pattern) if each.type in kinds]


def _imports(name: str, source: str) -> Iterator[tuple[str, set[str]]]:
    """The modules that it uses, itself among them, each with the exports that it takes."""
    root = parsed(source)
    for call, path in required_paths(root):
        other = posixpath.normpath(posixpath.join(posixpath.dirname(name), text_of(path)))
        if text_of(path).startswith("."):
            yield other, _taken(call, root)
    for node in descendants(root):
        if node.type == "member_expression" and part(node, "object") == "exports":
            yield name, {part(node, "property")}


def _taken(module: Node, root: Node) -> set[str]:
    """The properties that are read of an expression that gives a module."""
    user = module.parent
    if user and user.type == "member_expression":
        return {part(user, "property")}
    target = user.child_by_field_name("name") if user else None
    if not (user and target and user.type == "variable_declarator"):
        return {_ALL}
    if target.type == "object_pattern":
        return {key_of(each) or _ALL for each in target.named_children if each.type != "comment"}
    uses = (
        each
        for each in descendants(root)
        if each.type in ("identifier", "shorthand_property_identifier")
        and each.text == target.text
        and each != target
    )
    return {_ALL} if module == target else {name for each in uses for name in _taken(each, root)}


_MODULES = Syntax(GRAMMAR, _declared)
