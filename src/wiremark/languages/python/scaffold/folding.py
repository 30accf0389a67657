"""Settles what a hand-written file asks about the schema, so that only this schema's code stays."""

import ast
from collections.abc import Container, Iterator
from itertools import accumulate

from wiremark.codegen.syntax import edited

_WALKERS = ("revived", "prepared")
_Edit = tuple[int, int, str]


class Source:
    """Python's own tree, with places in bytes, so that edits keep the comments."""

    def __init__(self, text: str) -> None:
        self.tree, self._data = ast.parse(text), text.encode()
        self.lines = self._data.splitlines(keepends=True)
        self._starts = [0, *accumulate(map(len, self.lines))]

    def span(self, node: ast.expr | ast.stmt | ast.keyword) -> tuple[int, int]:
        assert node.end_lineno and node.end_col_offset is not None
        start = self._starts[node.lineno - 1] + node.col_offset
        return start, self._starts[node.end_lineno - 1] + node.end_col_offset

    def text(self, node: ast.expr | ast.stmt | ast.keyword) -> str:
        return self._data[slice(*self.span(node))].decode()

    def span_of_lines(self, first: int, last: int) -> tuple[int, int]:
        return self._starts[first - 1], self._starts[last]


def folded(text: str, held: Container[str]) -> str:
    """`held` has what `schema_holds` is true for."""
    while edit := next(_edits(Source(text), held), None):
        text = edited(text, [edit])
    return text


def _edits(source: Source, held: Container[str]) -> Iterator[_Edit]:
    nodes = list(ast.walk(source.tree))
    calls = [each for each in nodes if isinstance(each, ast.Call) and _calls(each, *_WALKERS)]
    spread = {ast.unparse(it.value) for call in calls for it in call.keywords if not it.arg}

    def is_needed(kind: object) -> bool:
        return kind in (None, "enum") or str(kind) in held

    for node in nodes:
        match node:
            case ast.If() if (truth := _truth(node.test, held)) is not None:
                yield from _branch(source, node, truth)
            case ast.IfExp() if (truth := _truth(node.test, held)) is not None:
                yield *source.span(node), _operand(source, node.body if truth else node.orelse)
            case ast.Call() if (truth := _truth(node, held)) is not None:
                yield *source.span(node), str(truth)
            case ast.Call(args=[wrapped]) if node in calls:
                kept = [source.text(each) for each in node.keywords if is_needed(each.arg)]
                if not kept:
                    yield *source.span(node), _operand(source, wrapped)
                elif len(kept) < len(node.keywords):
                    arguments = ", ".join([source.text(wrapped), *kept])
                    yield *source.span(node), f"{source.text(node.func)}({arguments})"
            case ast.AnnAssign(target=ast.Name(id=name), value=ast.Dict() as table):
                entries = [
                    f"{source.text(key)}: {source.text(value)}"
                    for key, value in zip(table.keys, table.values, strict=True)
                    if isinstance(key, ast.Constant) and is_needed(key.value)
                ]
                is_literal = all(isinstance(key, ast.Constant) for key in table.keys)
                if name in spread and is_literal and len(entries) < len(table.keys):
                    yield *source.span(table), f"{{{', '.join(entries)}}}"


def _calls(call: ast.Call, *names: str) -> bool:
    return isinstance(call.func, ast.Name) and call.func.id in names


def _truth(node: ast.expr, held: Container[str]) -> bool | None:
    """None if it is not known until the code runs."""
    if isinstance(node, ast.Name) and node.id == "WRITER":
        return False
    if isinstance(node, ast.Call) and _calls(node, "schema_holds"):
        kinds = [each.value for each in node.args if isinstance(each, ast.Constant)]
        if len(kinds) == len(node.args):
            return any(str(each) in held for each in kinds)
    return None


def _operand(source: Source, node: ast.expr) -> str:
    binds_tightly = isinstance(node, ast.Name | ast.Attribute | ast.Call | ast.Constant)
    return source.text(node) if binds_tightly else f"({source.text(node)})"


def _branch(source: Source, node: ast.If, truth: bool) -> Iterator[_Edit]:
    """The branch that is taken, in place of an `if` that is laid out in the usual way."""
    lines, taken = source.lines, node.body if truth else node.orelse
    body_end, end = node.body[-1].end_lineno or 0, node.end_lineno or 0
    is_usual = lines[node.lineno - 1].lstrip().startswith(b"if") and all(
        not lines[each.lineno - 1][: each.col_offset].strip() and each.col_offset > node.col_offset
        for each in node.body[:1] + node.orelse[:1]
    )
    # Taking the indentation out of a string would change it.
    has_long_string = any(
        isinstance(each, ast.Constant) and each.end_lineno != each.lineno for each in ast.walk(node)
    )
    if not is_usual or has_long_string or node.test.end_lineno != node.lineno:
        return
    if not taken:
        first = node.lineno
        while first > 1 and _is_comment(lines[first - 2]):
            first -= 1
        is_alone = any(getattr(each, "body", None) == [node] for each in ast.walk(source.tree))
        is_alone |= any(getattr(each, "orelse", None) == [node] for each in ast.walk(source.tree))
        yield (
            *source.span_of_lines(first, end),
            f"{' ' * node.col_offset}pass\n" if is_alone else "",
        )
        return
    start = node.lineno
    if not truth:
        start = next(n for n in range(body_end, end) if lines[n].lstrip().startswith(b"else")) + 1
    indent = b" " * (taken[0].col_offset - node.col_offset)
    kept = b"".join(line.removeprefix(indent) for line in lines[start : taken[-1].end_lineno])
    yield *source.span_of_lines(node.lineno, end), kept.decode()


def _is_comment(line: bytes) -> bool:
    return line.lstrip().startswith(b"#")
