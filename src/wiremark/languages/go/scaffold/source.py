"""Renaming, pruning and joining Go source."""

import json
import re
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

import tree_sitter_go
from tree_sitter import Node

from wiremark.codegen.syntax import Syntax, descendants, edited, text_of
from wiremark.languages.go.emit.scalars import MODULE

CODEC_TYPE = "codec"
_GO_FOLDER = Path(__file__).parents[1]
_SPECS = ("type_spec", "type_alias", "var_spec", "const_spec")


def shipped(path: str) -> str:
    return (_GO_FOLDER / path).read_text("utf-8")


def part(node: Node, name: str) -> Node:
    found = node.child_by_field_name(name)
    assert found
    return found


def receiver(method: Node) -> str:
    types = (each for each in descendants(part(method, "receiver")) if "type_id" in each.type)
    return text_of(next(types))


def _declared(node: Node) -> Collection[str]:
    if node.type == "field_declaration":
        owner = node.parent and node.parent.parent and node.parent.parent.parent
        is_ours = owner and owner.type == "type_spec" and _names(owner) == [CODEC_TYPE]
        return _names(node) if is_ours else ()
    if not node.parent or node.parent.type != "source_file":
        return ()
    if node.type == "method_declaration":
        # A library may call any exported method of a type that is in use.
        is_called = receiver(node) == CODEC_TYPE or _names(node)[0][0].islower()
        return _names(node) if is_called else [receiver(node)]
    if node.type == "function_declaration":
        return [name for name in _names(node) if name != "init"]
    specs = (it for each in node.children for it in (each, *each.children) if it.type in _SPECS)
    return [name for each in specs for name in _names(each) if name != "_"]


def _names(node: Node) -> list[str]:
    return [text_of(each) for each in node.children_by_field_name("name") if each.is_named]


SYNTAX = Syntax(tree_sitter_go.language(), _declared)


def identifiers(source: str, kind: str = "identifier") -> set[str]:
    """Those whose type of node ends in `kind`."""
    nodes = descendants(SYNTAX.parsed(source))
    return {text_of(each) for each in nodes if each.type.endswith(kind)}


def renamed(source: str, names: Mapping[str, str]) -> str:
    """A comment that begins with an identifier, as Go's documentation does, changes too."""
    return re.sub(
        r"^// (\w+) ",
        lambda start: f"// {names.get(start[1], start[1])} ",
        SYNTAX.renamed(source, names),
        flags=re.MULTILINE,
    )


def qualified(source: str) -> list[tuple[str, str, Node]]:
    """Each `a.B`, in which `a` may be a package."""
    nodes = descendants(SYNTAX.parsed(source))
    pairs = (each for each in nodes if each.type in ("selector_expression", "qualified_type"))
    return [
        (text_of(each.children[0]), text_of(each.children[-1]), each)
        for each in pairs
        if not each.children[0].children
    ]


def used_from(package: str, sources: Iterable[str]) -> set[str]:
    return {name for each in sources for owner, name, _ in qualified(each) if owner == package}


def requalified(source: str, names: Mapping[tuple[str, str], str]) -> str:
    """With other text for each `a.B` whose two names are given."""
    found = ((names.get((package, name)), node) for package, name, node in qualified(source))
    return edited(source, [(node.start_byte, node.end_byte, new) for new, node in found if new])


def imports_of(source: str) -> dict[str, str]:
    """The name that each path goes by. Without an alias, that is a guess from the path."""
    found = {}
    for node in descendants(SYNTAX.parsed(source)):
        if node.type == "import_spec":
            path, alias = text_of(part(node, "path"))[1:-1], node.child_by_field_name("name")
            found[path] = text_of(alias) if alias else _usual_name(path)
    return found


def _usual_name(path: str) -> str:
    return _last_element(path.removesuffix("/go")).removeprefix("go-")


def _last_element(path: str) -> str:
    return re.sub(r"[/.]v\d+$", "", path).rpartition("/")[2]


def pinned_imports(source: str) -> set[str]:
    """Those whose use cannot be seen, because the package's name does not follow from its path."""
    used = {package for package, _, _ in qualified(source)}
    return {path for path, name in imports_of(source).items() if name not in used}


def joined(
    package: str,
    sources: Iterable[str],
    more: Mapping[str, str] | None = None,
    pinned: Collection[str] = (),
) -> str:
    """One file of the sources' declarations. Of their imports and `more`, it has those in use."""
    bodies, imports = [], dict(more or {})
    for source in sources:
        imports |= imports_of(source)
        bodies.append(_body(source))
    code = re.sub(r"^//line .*\n", "", "\n\n".join(filter(None, bodies)), flags=re.MULTILINE)
    used = {name for name, _, _ in qualified(code)} | {"_", "."}
    groups: list[list[str]] = [[], [], []]
    for path, name in sorted(imports.items()):
        if name in used or path in pinned:
            is_unknown = path in pinned and name == _usual_name(path)
            alias = "" if is_unknown or name == _last_element(path) else f"{name} "
            first = path.partition("/")[0]
            place = 2 if first == MODULE else int("." in first)
            groups[place].append(f"\t{alias}{json.dumps(path)}\n")
    listed = "\n".join("".join(group) for group in groups if group)
    head = f"import (\n{listed})\n\n" if listed else ""
    return re.sub(r"\n{3,}", "\n\n", f"package {package}\n\n{head}{code}\n")


def _body(source: str) -> str:
    nodes = SYNTAX.parsed(source).children
    clause = next(each for each in nodes if each.type == "package_clause")
    imports = (each for each in nodes if each.type == "import_declaration")
    cuts = [(0, clause.end_byte, ""), *((each.start_byte, each.end_byte, "") for each in imports)]
    return edited(source, cuts).strip()
