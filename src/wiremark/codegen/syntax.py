"""Editing hand-written source by its syntax tree, for code that a user will keep."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from tree_sitter import Language, Node, Parser


@dataclass(eq=False)
class _Declaration:
    node: Node
    names: Collection[str]
    # The identifiers in it, apart from those of the declarations in it.
    uses: set[str] = field(default_factory=set)
    inner: list["_Declaration"] = field(default_factory=list)


@dataclass(frozen=True)
class Syntax:
    # What a tree-sitter package's `language()` gives.
    grammar: object
    # For a node that may go if nothing uses it: the names, any of which would be such a use.
    declared: Callable[[Node], Collection[str]]
    # The types of the nodes that belong to the one on the next line, such as its comment.
    leading: Collection[str] = ("comment",)

    def parsed(self, source: str) -> Node:
        return Parser(Language(self.grammar)).parse(source.encode()).root_node

    def renamed(self, source: str, names: Mapping[str, str]) -> str:
        """Only identifiers change, so strings and comments stay as they are."""
        edits = [
            (node.start_byte, node.end_byte, names[text_of(node)])
            for node in descendants(self.parsed(source))
            if _is_identifier(node) and text_of(node) in names
        ]
        return edited(source, edits)

    def pruned(
        self, files: Mapping[str, str], keep: Collection[str], drop: Collection[str] = ()
    ) -> dict[str, str]:
        """Without the declarations that nothing leads to from `keep`, and those of `drop`.

        Uses are matched by name alone, so it may keep too much but never too little.
        """
        roots = {name: self._outline(self.parsed(source)) for name, source in files.items()}
        live = _reached(list(roots.values()), keep, drop)
        return {
            name: edited(files[name], [self._cut(each) for each in _dead(root, live)])
            for name, root in roots.items()
        }

    def _outline(self, root: Node) -> _Declaration:
        whole = _Declaration(root, ())
        pending = [(child, whole) for child in root.children]
        while pending:
            node, owner = pending.pop()
            if names := self.declared(node):
                owner.inner.append(owner := _Declaration(node, names))
            if _is_identifier(node):
                owner.uses.add(text_of(node))
            pending += [(child, owner) for child in node.children]
        return whole

    def _cut(self, node: Node) -> tuple[int, int, str]:
        first, last = node, node
        while (before := first.prev_sibling) and self._leads(before, first):
            first = before
        after = node.next_sibling
        if after and "comment" in after.type and after.start_point.row == _last_row(node):
            last = after
        return first.start_byte, last.end_byte, ""

    def _leads(self, node: Node, following: Node) -> bool:
        before = node.prev_sibling
        trails = before is not None and _last_row(before) == node.start_point.row
        is_near = following.start_point.row - _last_row(node) <= 1
        return node.type in self.leading and is_near and not trails


def text_of(node: Node) -> str:
    return (node.text or b"").decode()


def descendants(node: Node) -> Iterator[Node]:
    pending = [node]
    while pending:
        yield (each := pending.pop())
        pending += reversed(each.children)


def edited(source: str, edits: Sequence[tuple[int, int, str]]) -> str:
    """Each edit is a range of bytes and its new text. They must not overlap."""
    data = bytearray(source.encode())
    for start, end, text in sorted(edits, reverse=True):
        data[start:end] = text.encode()
    return data.decode()


def _is_identifier(node: Node) -> bool:
    return "identifier" in node.type and not node.children


def _last_row(node: Node) -> int:
    # Some grammars count the line's end as a part of a comment.
    row, column = node.end_point
    return row if column else row - 1


def _reached(
    roots: Sequence[_Declaration], keep: Collection[str], drop: Collection[str]
) -> set[_Declaration]:
    used, pending = set(keep), list(roots)
    live: set[_Declaration] = set()
    waiting: dict[str, list[_Declaration]] = defaultdict(list)
    while pending:
        if (each := pending.pop()) in live:
            continue
        live.add(each)
        for inner in each.inner:
            if not any(name in drop for name in inner.names):
                for name in inner.names:
                    (pending if name in used else waiting[name]).append(inner)
        used |= each.uses
        for name in each.uses:
            pending += waiting.pop(name, ())
    return live


def _dead(declaration: _Declaration, live: Collection[_Declaration]) -> Iterator[Node]:
    for each in declaration.inner:
        yield from _dead(each, live) if each in live else [each.node]
