"""Taking out of hand-written C++ what a schema or a project does not use."""

import re
from collections.abc import Collection, Iterator, Mapping

import tree_sitter_cpp
from tree_sitter import Node

from wiremark.codegen.syntax import Syntax, descendants, edited, text_of

_DECLARATIONS = frozenset(
    [
        *("alias_declaration", "declaration", "field_declaration", "function_definition"),
        *("class_specifier", "enum_specifier", "struct_specifier", "template_declaration"),
    ]
)
_SCOPES = ("translation_unit", "declaration_list")
_BODIES = ("compound_statement", "field_declaration_list")
_LITERALS = {"true": True, "false": False}
# What is left of `struct S {};` once the struct is cut.
_LONE_SEMICOLON = re.compile(r"^[ \t]*;\n", re.MULTILINE)
_EMPTY_NAMESPACE = re.compile(r"(^//.*\n)*^namespace[\w: ]*\{\s*\}.*\n", re.MULTILINE)
_FALSE_TRAIT = re.compile(r"^template <class T>\nconstexpr bool (\w+) =\s*false;", re.MULTILINE)

_Edit = tuple[int, int, str]


def declared_names(node: Node) -> list[str]:
    if node.type not in _DECLARATIONS:
        return []
    if node.type == "template_declaration":
        return declared_names(node.named_children[-1])
    if node.type == "field_declaration" and not node.child_by_field_name("declarator"):
        return declared_names(node.named_children[0])
    named = node.children_by_field_name("declarator") or node.children_by_field_name("name")
    return [_innermost(each) for each in named]


def _innermost(node: Node) -> str:
    while node.named_child_count:
        inner = node.child_by_field_name("declarator") or node.child_by_field_name("name")
        node = inner or node.named_children[-1]
    return text_of(node)


def _owner(node: Node) -> Node | None:
    """The struct that it is a member of."""
    holder = node.parent
    return holder.parent if holder and holder.type == "field_declaration_list" else None


def _in_support(node: Node) -> list[str]:
    owner = _owner(node)
    is_table = owner is not None and declared_names(owner) == ["Fields"]
    return declared_names(node) if is_table or (node.parent and node.parent.type in _SCOPES) else []


def _in_codec(node: Node) -> list[str]:
    """A library finds the templates in a namespace, and the members of most structs, by itself."""
    if owner := _owner(node):
        members = {
            name for each in owner.named_children[-1].children for name in declared_names(each)
        }
        names = declared_names(owner)
        is_codec = "encode" in members or names in (["Adapter"], ["Base"])
        return [each for each in declared_names(node) if is_codec and each not in names]
    if not node.parent or node.parent.type not in _SCOPES:
        return []
    is_hook = node.type == "struct_specifier" or (
        node.type == "template_declaration" and "constexpr bool" not in _head(node)
    )
    return [] if is_hook and node.parent.type == "declaration_list" else declared_names(node)


_SUPPORT = Syntax(tree_sitter_cpp.language(), _in_support)
_CODEC = Syntax(tree_sitter_cpp.language(), _in_codec)
parsed = _CODEC.parsed


def identifiers(source: str) -> set[str]:
    leaves = (each for each in descendants(parsed(source)) if not each.children)
    return {text_of(each) for each in leaves if "identifier" in each.type}


def top_level_names(source: str) -> set[str]:
    """What it declares outside structs and functions."""
    nodes = descendants(parsed(source))
    outer = (each for each in nodes if each.parent and each.parent.type in _SCOPES)
    return {name for each in outer for name in declared_names(each)}


def pruned_support(files: Mapping[str, str], keep: Collection[str]) -> dict[str, str]:
    return {name: _tidy(text) for name, text in _SUPPORT.pruned(files, keep).items()}


def pruned_codec(source: str, keep: Collection[str], drop: Collection[str]) -> str:
    return _tidy(_CODEC.pruned({"": source}, keep, drop)[""])


def _tidy(source: str) -> str:
    source, count = _LONE_SEMICOLON.sub("", source), 1
    while count:
        source, count = _EMPTY_NAMESPACE.subn("", source)
    return source


def without(source: str, absent: Collection[str]) -> str:
    """As it would be written if these types did not exist, and these traits were always false."""
    names = "|".join(absent)
    own = rf"(?:worker::)?(?:{names})\b"
    traits = rf"(?<![\w:])(?<!bool )(?=(?:worker::)?(?:is_|kHas)){own}(?:<\w+>|(?!<))"
    source = re.sub(rf"std::is_same_v<\w+, {own}>|{traits}", "false", source)
    while edits := list(_folds(parsed(source))):
        source = edited(source, edits)
    mention = re.compile(rf"\b(?:{names})\b|enable_if_t<\s*false\b")

    def unwanted(node: Node) -> list[str]:
        is_inner = node.parent is not None and node.parent.type == "template_declaration"
        is_declaration = node.type in _DECLARATIONS and not is_inner
        return ["-"] if is_declaration and mention.search(_head(node)) else []

    cutting = Syntax(_CODEC.grammar, unwanted)
    return _tidy(cutting.pruned({"": source}, keep=())[""])


def false_traits(source: str) -> set[str]:
    """Those of a codec's own that `without` has left false for every type."""
    return {name for name in _FALSE_TRAIT.findall(source) if f"bool {name}<" not in source}


def _head(node: Node) -> str:
    """A declaration up to its body."""
    body = next((each for each in descendants(node) if each.type in _BODIES), None)
    return (node.text or b"")[: body.start_byte - node.start_byte if body else None].decode()


def _folds(node: Node) -> Iterator[_Edit]:
    if edit := _fold(node):
        yield edit
    else:
        for child in node.children:
            yield from _folds(child)


def _truth(node: Node | None) -> bool | None:
    while node and node.type in ("parenthesized_expression", "condition_clause"):
        node = node.named_children[0]
    return _LITERALS.get(text_of(node)) if node else None


def _fold(node: Node) -> _Edit | None:
    part, kept = node.child_by_field_name, None
    operator = text_of(found) if (found := part("operator")) else ""
    if operator == "!" and (truth := _truth(part("argument"))) is not None:
        return node.start_byte, node.end_byte, str(not truth).lower()
    if node.type == "binary_expression" and operator in ("&&", "||"):
        for one, other in [("left", "right"), ("right", "left")]:
            if (truth := _truth(part(one))) is not None:
                kept = part(one if truth == (operator == "||") else other)
    elif node.type == "conditional_expression" and (truth := _truth(part("condition"))) is not None:
        kept = part("consequence" if truth else "alternative")
    elif node.type == "if_statement" and (truth := _truth(part("condition"))) is not None:
        return _taken_branch(node, part("consequence") if truth else part("alternative"))
    return kept and (node.start_byte, node.end_byte, text_of(kept))


def _taken_branch(statement: Node, branch: Node | None) -> _Edit:
    holder = statement.parent
    assert holder
    if branch is None:
        gone = holder if holder.type == "else_clause" else statement
        # With the line break before it, or it would leave an empty line.
        start = gone.prev_sibling.end_byte if gone.prev_sibling else gone.start_byte
        return start, gone.end_byte, ""
    branch = branch.named_children[-1] if branch.type == "else_clause" else branch
    text = text_of(branch)
    if branch.type == holder.type == "compound_statement":
        text = text[1:-1].strip()
    return statement.start_byte, statement.end_byte, text


def with_private_globals(source: str) -> str:
    """Its global names go in unnamed namespaces, apart from those of the program that links it."""
    edits: list[_Edit] = []
    is_open, end, last_row, start = False, 0, -1, None
    for node in parsed(source).children:
        if node.type == "comment":
            if start is None and node.start_point.row > last_row:
                start = node.start_byte
            continue
        is_private = node.type in _DECLARATIONS or node.type == ";"
        if is_private and not is_open:
            at = node.start_byte if start is None else start
            edits.append((at, at, "namespace {\n\n"))
        elif is_open and not is_private:
            edits.append((end, end, "\n\n}  // namespace"))
        is_open, end, start = is_private, node.end_byte, None
        last_row = node.end_point.row - (not node.end_point.column)
    return edited(source, edits)


def with_inline_functions(source: str) -> str:
    """A source file's functions, fit for a header."""
    starts = [
        node.start_byte
        for node in descendants(parsed(source))
        if node.type == "function_definition" and node.parent and node.parent.type in _SCOPES
        if not text_of(node).startswith("inline")
    ]
    attribute = "[[noreturn]] "
    return edited(source, [(at, at, "inline ") for at in starts]).replace(
        f"inline {attribute}", f"{attribute}inline "
    )
