"""Cutting Rust source down to what one schema needs."""

import re
from collections.abc import Collection, Iterator, Mapping

import tree_sitter_rust
from tree_sitter import Node

from wiremark.codegen.syntax import Syntax, descendants, edited, text_of

_LEADING = ("line_comment", "attribute_item")
_NAMED_ITEMS = "const enum function static struct trait type"
_NAMED = {"macro_definition", *(f"{kind}_item" for kind in _NAMED_ITEMS.split())}
# Source may name these traits only in a part that is cut, and still call their methods.
TRAIT_OF = {
    **dict.fromkeys(["write_all", "flush"], "Write"),
    **dict.fromkeys(["read_exact", "read_to_end"], "Read"),
    "serialize": "Serialize",
    "deserialize": "Deserialize",
}


def _declared(node: Node) -> Collection[str]:
    holder = node.parent.parent if node.parent and node.parent.type == "declaration_list" else None
    if holder and (holder.type == "trait_item" or holder.child_by_field_name("trait")):
        return ()
    if node.type in _NAMED:
        return [text_of(field(node, "name"))]
    if node.type == "impl_item":
        return _implemented(node)
    if node.type == "use_declaration" and node.parent and node.parent.type != "block":
        # Imports have been split, so each has one name.
        name = re.findall(r"\w+|\*", text_of(node))[-1]
        methods = [method for method, trait in TRAIT_OF.items() if trait == name]
        return () if name in ("*", "_") else [name, *methods]
    if node.type == "expression_statement" and text_of(node).startswith("form!"):
        return re.findall(r"\]\s*(\w+)", text_of(node))[:1]
    return ()


def _implemented(node: Node) -> list[str]:
    """The type that an `impl` is for. For a logical type, that is its kind."""
    parameters = node.child_by_field_name("type_parameters")
    generic = re.findall(r"[<,]\s*(\w+)\s*[:,>]", text_of(parameters)) if parameters else []
    words = re.findall(r"\w+\b(?!::)", text_of(field(node, "type")))
    names = [each for each in words[: 2 if words[:1] == ["Logical"] else 1] if each not in generic]
    return names[-1:]


RUST = Syntax(tree_sitter_rust.language(), _declared, _LEADING)


def field(node: Node, name: str) -> Node:
    child = node.child_by_field_name(name)
    assert child
    return child


def nodes(source: str, *types: str) -> Iterator[Node]:
    return (each for each in descendants(RUST.parsed(source)) if each.type in types)


def identifiers(*sources: str) -> set[str]:
    kinds = ("identifier", "type_identifier", "field_identifier")
    return {text_of(each) for source in sources for each in nodes(source, *kinds)}


def pruned(files: Mapping[str, str], keep: Collection[str]) -> dict[str, str]:
    return {name: _without_empty_modules(it) for name, it in RUST.pruned(files, keep).items()}


def is_empty(source: str) -> bool:
    return _holds_nothing(RUST.parsed(source))


def _holds_nothing(body: Node) -> bool:
    return all(
        each.type in _LEADING or text_of(each).startswith("use ") for each in body.named_children
    )


def _without_empty_modules(source: str) -> str:
    for module in nodes(source, "mod_item"):
        if (body := module.child_by_field_name("body")) and _holds_nothing(body):
            export = f"pub use self::{text_of(field(module, 'name'))}::*;"
            rest = edited(source, [(_start(module), module.end_byte, "")])
            return _without_empty_modules(rest.replace(export, ""))
    return source


def _start(node: Node) -> int:
    """With the comments and attributes that are on the lines just above it."""
    while (before := node.prev_sibling) and before.type in _LEADING:
        if before.start_point.row + text_of(before).strip().count("\n") + 1 < node.start_point.row:
            break
        node = before
    return node.start_byte


def with_features(source: str, features: Collection[str]) -> str:
    """As the compiler would see it with just these features. Other conditions stay."""
    edits: list[tuple[int, int, str]] = []
    for node in nodes(source, "attribute_item", "macro_invocation"):
        is_inside = edits and node.start_byte < edits[-1][1]
        if not is_inside and (edit := _settled(node, features)):
            # An earlier attribute of the same item goes with it.
            edits = [*(each for each in edits if each[1] <= edit[0]), edit]
    return edited(source, edits)


def _settled(node: Node, features: Collection[str]) -> tuple[int, int, str] | None:
    call = node if node.type == "macro_invocation" else node.named_children[0]
    name = text_of(call.children[0])
    if name not in ("cfg", "cfg_attr"):
        return None
    condition, *rest = _arguments(call.children[-1])
    if (holds := _holds(condition, features)) is None:
        return None
    if node is call:
        return node.start_byte, node.end_byte, str(holds).lower()
    if name == "cfg_attr" or holds:
        kept = [f"#[{''.join(map(text_of, each))}]" for each in rest if holds]
        following = node.next_sibling or node
        return node.start_byte, max(following.start_byte, node.end_byte), "".join(kept)
    item = node.parent if node.parent and node.parent.type == "match_arm" else node
    while item.type in _LEADING and item.next_sibling:
        item = item.next_sibling
    last = item.next_sibling if item.next_sibling and item.next_sibling.type == "," else item
    return _start(node), last.next_sibling.start_byte if last.next_sibling else last.end_byte, ""


def _arguments(tokens: Node) -> list[list[Node]]:
    found: list[list[Node]] = [[]]
    for token in tokens.children[1:-1]:
        if token.type == ",":
            found.append([])
        else:
            found[-1].append(token)
    return [each for each in found if each]


def _holds(condition: list[Node], features: Collection[str]) -> bool | None:
    """None if it depends on more than features."""
    word = text_of(condition[0])
    if word == "feature":
        return text_of(condition[-1]).strip('"') in features
    if word not in ("all", "any", "not"):
        return None
    parts = [_holds(each, features) for each in _arguments(condition[-1])]
    return (
        None
        if None in parts
        else {"all": all(parts), "any": any(parts), "not": not any(parts)}[word]
    )
