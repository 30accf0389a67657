"""Rewriting `use` declarations, so that the compiler finds none of them unused."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from tree_sitter import Node

from wiremark.codegen.syntax import edited, text_of
from wiremark.languages.rust.scaffold.pruning import TRAIT_OF, field, nodes


class _Import(NamedTuple):
    # `use`, with any visibility before it.
    head: str
    path: tuple[str, ...]
    alias: str | None = None

    @property
    def name(self) -> str:
        return self.alias or self.path[-1]

    @property
    def leaf(self) -> str:
        return f"{self.path[-1]} as {self.alias}" if self.alias else self.path[-1]

    def is_unnamed_in(self, names: set[str]) -> bool:
        return self.head == "use" and self.name not in (*names, "*", "_")


def with_traits_marked(source: str) -> str:
    """In whole source, a type that is imported and never named is a trait, for its methods."""

    def marked(each: _Import, names: set[str]) -> _Import:
        is_trait = each.is_unnamed_in(names) and each.name[0].isupper() and each.path[0] != "crate"
        return each._replace(alias="_") if is_trait else each

    return _rewritten(source, lambda found, names: _split(marked(it, names) for it in found))


def split_imports(source: str) -> str:
    """One name in each declaration, so that each can be pruned."""
    return _rewritten(source, lambda found, _: _split(found))


def tidy_imports(source: str) -> str:
    """Without the names that their module does not use, and with one declaration for each path."""

    def merged(found: list[_Import], names: set[str]) -> str:
        leaves = defaultdict(list)
        for each in found:
            if not each.is_unnamed_in(names):
                leaves[each.head, "".join(f"{part}::" for part in each.path[:-1])].append(each.leaf)
        return "\n".join(
            f"{head} {path}{{{', '.join(it)}}};" for (head, path), it in leaves.items()
        )

    return _rewritten(source, merged)


def _split(imports: Iterable[_Import]) -> str:
    return "\n".join(f"{it.head} {'::'.join([*it.path[:-1], it.leaf])};" for it in imports)


def _rewritten(source: str, write: Callable[[list[_Import], set[str]], str]) -> str:
    edits = []
    for scope in nodes(source, "source_file", "declaration_list"):
        by_head = defaultdict(list)
        for each in scope.named_children:
            has_attribute = each.prev_sibling and each.prev_sibling.type == "attribute_item"
            if each.type == "use_declaration" and not has_attribute:
                by_head[text_of(each).partition("use")[0] + "use"].append(each)
        for head, (first, *others) in by_head.items():
            paths = (field(each, "argument") for each in (first, *others))
            imports = [_Import(head, *found) for each in paths for found in _paths(each, ())]
            edits.append((first.start_byte, first.end_byte, write(imports, set(_named(scope)))))
            edits += [(each.start_byte, each.end_byte, "") for each in others]
    return edited(source, edits)


def _paths(node: Node, above: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], str | None]]:
    """Each path that a declaration imports, with its alias."""
    if node.type == "use_list":
        for each in node.named_children:
            yield from () if "comment" in each.type else _paths(each, above)
    elif node.type == "scoped_use_list":
        path = node.child_by_field_name("path")
        yield from _paths(
            field(node, "list"), (*above, *text_of(path).split("::")) if path else above
        )
    else:
        text, _, alias = text_of(node).partition(" as ")
        yield above if text == "self" else (*above, *text.split("::")), alias or None


def _named(scope: Node) -> Iterator[str]:
    """The names that a module looks up in its own scope."""
    pending = [each for each in scope.children if each.type != "use_declaration"]
    while pending:
        node = pending.pop()
        if node.type == "mod_item" and "use super::" not in text_of(node):
            continue
        if node.type in ("identifier", "type_identifier"):
            if not (node.prev_sibling and text_of(node.prev_sibling) in ("::", ".", "fn", "'")):
                yield text_of(node)
        elif node.type in ("field_expression", "scoped_identifier"):
            method = text_of(node.children[-1])
            yield from [TRAIT_OF[method]] if method in TRAIT_OF else []
        pending += node.children
