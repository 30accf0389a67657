"""Reading, rewriting and pruning Java source."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping

import tree_sitter_java
from tree_sitter import Node

from wiremark.codegen.syntax import Syntax, descendants, edited, text_of

COMMENTS = ("line_comment", "block_comment")
JAVA = Syntax(tree_sitter_java.language(), lambda node: (), COMMENTS)
# A node's new text, or None to leave it.
Rule = Callable[[Node], str | None]

_TYPES = tuple(
    f"{kind}_declaration" for kind in ("class", "interface", "enum", "record", "annotation_type")
)
_QUALIFIED = ("field_access", "scoped_identifier", "scoped_type_identifier")


def child(node: Node, field: str) -> str:
    found = node.child_by_field_name(field)
    return text_of(found) if found else ""


def identifiers(source: str) -> set[str]:
    nodes = descendants(JAVA.parsed(source))
    return {text_of(each) for each in nodes if each.type in ("identifier", "type_identifier")}


def qualified(node: Node) -> tuple[str, str] | None:
    """The two parts of a name such as `a.b.C`."""
    if node.type not in _QUALIFIED:
        return None
    return text_of(node.children[0]), text_of(node.children[-1])


def top_class(source: str, name: str) -> Node | None:
    types = (each for each in JAVA.parsed(source).children if each.type in _TYPES)
    return next((each for each in types if child(each, "name") == name), None)


def owner(member: Node) -> str | None:
    """The name of the top-level type that has this node as a member."""
    holder = member.parent and member.parent.parent
    is_top = holder and holder.type in _TYPES and holder.parent and holder.parent.type == "program"
    return child(holder, "name") if holder and is_top else None


def modifiers(node: Node) -> list[str]:
    found = (each for each in node.children if each.type == "modifiers")
    return [text_of(word) for each in found for word in each.children]


def rewritten(source: str, rule: Rule) -> str:
    """The rule sees no node inside one that it replaces. A removed node takes its comment along."""
    edits, pending = [], [JAVA.parsed(source)]
    while pending:
        if (new := rule(node := pending.pop())) is None:
            pending += node.children
        else:
            first = node
            while not new and (before := first.prev_sibling) and before.type in COMMENTS:
                first = before
            edits.append((first.start_byte, node.end_byte, new))
    return _without_gaps(edited(source, edits))


def pruned(
    files: Mapping[str, str], keep: Collection[str], optional: Collection[str]
) -> dict[str, str]:
    """Without the classes named in `optional`, and their members, that nothing leads to."""

    def declared(node: Node) -> list[str]:
        if node.type == "import_declaration":
            return [] if "*" in text_of(node) else re.findall(r"(\w+)\s*;", text_of(node))
        if node.type in _TYPES and node.parent and node.parent.type == "program":
            return [name] if (name := child(node, "name")) in optional else []
        if node.parent and node.parent.type == "constructor_body" and node.parent.parent:
            return _assigned(node) if owner(node.parent.parent) in optional else []
        return list(_member_names(node)) if owner(node) in optional else []

    kept = Syntax(JAVA.grammar, declared, COMMENTS).pruned(files, keep)
    return {
        path: _without_gaps(source)
        for path, source in kept.items()
        if any(each.type in _TYPES for each in JAVA.parsed(source).children)
    }


def _member_names(node: Node) -> Iterator[str]:
    if node.type in ("field_declaration", "constant_declaration"):
        yield from (child(each, "name") for each in node.children_by_field_name("declarator"))
    elif node.type in _TYPES:
        yield child(node, "name")
    elif node.type == "method_declaration" and child(node, "body"):
        # A library may call a method that overrides one of its own, or has its annotation.
        marks = (each for each in modifiers(node) if each.startswith("@"))
        if all(each.startswith("@SuppressWarnings") for each in marks):
            yield child(node, "name")


def _assigned(statement: Node) -> list[str]:
    is_assignment = statement.children and statement.children[0].type == "assignment_expression"
    target = child(statement.children[0], "left") if is_assignment else ""
    return [target] if target.isidentifier() else []


def _without_gaps(source: str) -> str:
    """What was cut leaves its indentation behind."""
    return re.sub(r"(?m)^ +\n", "", source)
