"""Making generated Rust read as if a person had written it.

The emitters put brackets and a `*` around whatever might need them, and use short variables.
"""

import re
from collections.abc import Callable, Mapping

from tree_sitter import Node

from wiremark.codegen.syntax import descendants, edited, text_of
from wiremark.languages.rust.scaffold.pruning import RUST, field, nodes

_VARIABLES = {"v": "value", "t": "time", "b": "builder", "own": "wire", "plain": "record"}
# Where an expression needs no brackets.
_DELIMITED = """arguments assignment_expression block closure_expression field_initializer
    let_condition let_declaration match_arm tuple_expression"""


def polished(source: str) -> str:
    while (simpler := replaced(source, _simpler)) != source:
        source = simpler
    return replaced(with_variables(replaced(source, _unused), _VARIABLES), _shorthand)


def with_variables(source: str, names: Mapping[str, str]) -> str:
    """A field, a method or a lifetime of such a name keeps it."""

    def rename(node: Node) -> str | None:
        follows_path = node.prev_sibling and node.prev_sibling.type in ("::", ".", "'")
        return names.get(text_of(node)) if node.type == "identifier" and not follows_path else None

    return replaced(source, rename)


def spaced(source: str) -> str:
    """With a blank line after each function, which rustfmt keeps but would not add."""
    functions = nodes(source, "function_item")
    return edited(source, [(it.end_byte, it.end_byte, "\n\n") for it in functions if _is_alone(it)])


def _is_alone(node: Node) -> bool:
    after = node.next_named_sibling
    return after is not None and after.start_point.row > node.end_point.row


def replaced(source: str, rule: Callable[[Node], str | None]) -> str:
    """With the rule's text in place of each outermost node for which it has one."""
    edits: list[tuple[int, int, str]] = []
    for node in descendants(RUST.parsed(source)):
        if (not edits or node.start_byte >= edits[-1][1]) and (text := rule(node)) is not None:
            edits.append((node.start_byte, node.end_byte, text))
    return edited(source, edits)


def _simpler(node: Node) -> str | None:
    if node.type == "closure_expression":
        call = re.fullmatch(r"\|v\| ((?:lift|lower|read)_\w+|Logical::unpack)\(v\)", text_of(node))
        # A closure can unbox its argument, which a function's name cannot.
        return call[1] if call and not _maps_option(node) else None
    if node.type == "parenthesized_expression" and node.parent:
        inner = node.named_children[0]
        if node.parent.type in _DELIMITED.split():
            return text_of(inner)
        if node.parent.type == "field_expression" and _operator(inner) in ("*", "&"):
            return text_of(inner.named_children[-1])
    if _operator(node) and (held := node.named_children[-1]).type == "parenthesized_expression":
        inner = held.named_children[0]
        if {_operator(node), _operator(inner)} == {"*", "&"}:
            return text_of(inner.named_children[-1])
    return None


def _maps_option(closure: Node) -> bool:
    call = closure.parent.parent if closure.parent else None
    return call is not None and text_of(field(call, "function")).endswith(".as_ref().map")


def _operator(node: Node) -> str | None:
    is_prefixed = node.type in ("unary_expression", "reference_expression")
    return text_of(node.children[0]) if is_prefixed else None


def _unused(node: Node) -> str | None:
    """A struct with no fields leaves a function's parameter, or a variable, without a use."""
    if text_of(node) not in _VARIABLES or not node.parent:
        return None
    scope = node.parent.parent if node.parent.type in ("parameter", "let_declaration") else None
    if scope and scope.type == "parameters":
        scope = scope.parent
    if not scope or node != node.parent.child_by_field_name("pattern"):
        return None
    uses = (it for it in descendants(scope) if it.type == "identifier" and it.text == node.text)
    return "_" if len(list(uses)) == 1 else None


def _shorthand(node: Node) -> str | None:
    is_same = node.type == "field_initializer" and node.children[0].text == node.children[-1].text
    return text_of(node.children[0]) if is_same else None
