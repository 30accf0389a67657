"""Makes one package of the worker's modules, with only what its entry points lead to."""

import ast
from collections.abc import Collection, Iterable, Mapping
from functools import partial

import tree_sitter_python
from tree_sitter import Node

from wiremark.codegen.syntax import Syntax, descendants, edited, text_of
from wiremark.languages.python.scaffold.folding import Source

_PREFIX = "wiremark_"
# The modules that a user opens. The others' names start with an underscore.
_PUBLIC = ("codec", "json_form", "model")
_OF_TYPES = ("model", "_dicts", "_classes", "_rows")
_GENERATED = "schema_pb2"
_DEFINITIONS = ("function_definition", "class_definition", "decorated_definition")


def _declared(node: Node, *, is_ours: bool) -> list[str]:
    """A decorator or a library's base class may use what a user's file never names again."""
    parent = node.parent
    if parent is None:
        return []
    owner = parent.parent
    is_method = owner is not None and owner.type == "class_definition"
    if parent.type != "module" and not (is_ours and is_method and node.type in _DEFINITIONS):
        return []
    if node.type in _DEFINITIONS and (is_ours or node.type != "decorated_definition"):
        name = (node.child_by_field_name("definition") or node).child_by_field_name("name")
        return [text_of(name)] if name and not text_of(name).startswith("__") else []
    if node.type in ("import_statement", "import_from_statement"):
        bound = (
            it.child_by_field_name("alias") or it for it in node.children_by_field_name("name")
        )
        return [text_of(each).partition(".")[0] for each in bound]
    names: list[str] = []
    held = node.children[0] if node.type == "expression_statement" else None
    while held and held.type == "assignment" and (left := held.child_by_field_name("left")):
        parts = [each for each in descendants(left) if each.is_named]
        if any(each.type in ("attribute", "subscript") for each in parts):
            return []
        names += [text_of(each) for each in parts if each.type == "identifier"]
        held = held.child_by_field_name("right")
    return [] if "__all__" in names else names


SYNTAX = Syntax(tree_sitter_python.language(), partial(_declared, is_ours=True))
_CODEC_SYNTAX = Syntax(tree_sitter_python.language(), partial(_declared, is_ours=False))


def identifiers(source: str) -> set[str]:
    nodes = descendants(SYNTAX.parsed(source))
    return {text_of(each) for each in nodes if each.type == "identifier"}


def module_name(name: str) -> str:
    """In the package, for a module that a worker has as wiremark_NAME."""
    return name if name in _PUBLIC or name.startswith("__") else f"_{name}"


def linked(modules: Mapping[str, str], entries: Iterable[str]) -> dict[str, str]:
    """By file name. `modules` are by their names in a worker, less the prefix."""
    names = {module_name(name) for name in modules}
    sources = {module_name(name): _relative(text, names) for name, text in modules.items()}
    wanted: dict[str, set[str]] = {name: set() for name in entries}
    while True:
        kept = {name: _pruned(name, sources[name], keep) for name, keep in wanted.items()}
        trees = [ast.parse(each) for each in kept.values()]
        nodes = [node for tree in trees for node in ast.walk(tree)]
        # For methods, and for what is reached through a module's name.
        attributes = {each.attr for each in nodes if isinstance(each, ast.Attribute)}
        found = {name: set(attributes) for name in wanted}
        for node in nodes:
            if isinstance(node, ast.ImportFrom) and node.level:
                for alias in node.names:
                    found.setdefault(node.module or alias.name, set(attributes)).add(alias.name)
        if found == wanted:
            return {f"{name}.py": text for name, text in kept.items()}
        wanted = found


def _pruned(name: str, source: str, keep: Collection[str]) -> str:
    if name == "__init__":
        return source
    if name in _OF_TYPES:
        # A type may be named only in a string, so these keep all but their list.
        keep = {*keep, *identifiers(source) - {"DECLARED"}}
    syntax = _CODEC_SYNTAX if name == "codec" else SYNTAX
    return syntax.pruned({name: source}, [*keep, "annotations"])[name]


def _relative(text: str, modules: Collection[str]) -> str:
    """With relative imports of the package's modules, and a statement for each imported name."""

    def own(module: str) -> str | None:
        name = "_mapping" if module == _GENERATED else module_name(module.removeprefix(_PREFIX))
        return name if module.startswith((_PREFIX, _GENERATED)) and name in modules else None

    source, edits = Source(text), []
    for node in ast.walk(source.tree):
        if isinstance(node, ast.Import):
            statements = [
                f"from . import {name} as {each.asname or each.name.removeprefix(_PREFIX)}"
                if (name := own(each.name))
                else f"import {ast.unparse(each)}"
                for each in node.names
            ]
        elif isinstance(node, ast.ImportFrom) and node.module:
            module = f".{name}" if (name := own(node.module)) else node.module
            statements = [f"from {module} import {ast.unparse(each)}" for each in node.names]
        else:
            continue
        edits.append((*source.span(node), ("; " if node.col_offset else "\n").join(statements)))
    unprefixed = {_PREFIX + name.lstrip("_"): name.lstrip("_") for name in modules}
    return SYNTAX.renamed(edited(text, edits), unprefixed)
