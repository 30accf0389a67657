"""Reading and editing hand-written C# by its syntax tree."""

import re
from collections.abc import Callable, Collection, Mapping
from pathlib import Path

import tree_sitter_c_sharp
from tree_sitter import Node

from wiremark.codegen.syntax import Syntax, descendants, edited, text_of

_HEADER = re.compile(r"^// /// wiremark\n(?:.*\n)*?// ///$", re.MULTILINE)
_ABOUT_US = re.compile(r"^ *//.*wiremark.*\n|^namespace Wiremark;\n", re.MULTILINE | re.IGNORECASE)
_TYPES = {f"{kind}_declaration" for kind in ("class", "struct", "interface", "enum", "record")}
_MEMBERS = {f"{kind}_declaration" for kind in ("method", "field", "property")}
# A codec's other methods may serve its Encode and Decode, but these never do.
_WORKER_ONLY = ("Peek", "EncodeReuse")
_OFFERS = {*_WORKER_ONLY, "EncodeStream", "DecodeStream", "Lift", "Lower", "EncodeOwn", "DecodeOwn"}
# What shows that a file still needs a namespace. Only a compiler could tell for the others.
_SIGNS_OF_USE = {
    "System.Buffers": r"BufferWriter|Pool\b|(?<!HasValue)Sequence|Segment|Status|Search|IMemory",
    "System.Reflection": r"GetCustomAttr|IsDefined|Binding|Assembly|\b(?!Json)\w+Info\b",
    "System.Text": r"Encoding|StringBuilder|Rune|Ascii|Encoder|Decoder",
    "System.Text.Json.Serialization.Metadata": r"Json\w*Info|Resolver|JsonMetadata",
}

_FOLDER = Path(__file__).parents[1]


def _name(node: Node) -> str:
    name = node.child_by_field_name("name")
    return text_of(name) if name else ""


def _modifiers(node: Node) -> set[str]:
    return {text_of(each) for each in node.children if each.type == "modifier"}


def _declared(node: Node) -> list[str]:
    """Other members stay, as a library may call them through an interface or by reflection."""
    if node.type == "using_directive":
        return [_name(node)] if "=" in text_of(node) else []
    if node.type == "global_statement":
        functions = (each for each in node.children if each.type == "local_function_statement")
        return list(map(_name, functions))
    if node.type in _TYPES:
        names = [_name(node), _name(node).removesuffix("Attribute")]
        return [] if "partial" in _modifiers(node) else names
    owner = node.parent.parent if node.type in _MEMBERS and node.parent else None
    if owner is None or "ModuleInitializer" in text_of(node):
        return []
    names = [_name(node)]
    if node.type == "field_declaration":
        names = [_name(each) for each in descendants(node) if each.type == "variable_declarator"]
    if not _name(owner).endswith(("Codec", "CodecBase")):
        return names if "static" in _modifiers(owner) else []
    if any(text_of(each) == "Last" and _stands_alone(each) for each in descendants(node)):
        return ["Peek"]
    is_private = not _modifiers(node) & {"public", "protected", "internal"}
    return names if is_private or _OFFERS.intersection(names) else []


SYNTAX = Syntax(tree_sitter_c_sharp.language(), _declared)


def own_source(path: str) -> str:
    """A file of this language's folder, as `without_our_marks` gives it."""
    return without_our_marks((_FOLDER / path).read_text("utf-8"))


def without_our_marks(source: str) -> str:
    """With no codec header, no comment that names wiremark, and no namespace."""
    return _ABOUT_US.sub("", _HEADER.sub("", source))


def declared_types(source: str) -> list[str]:
    return [_name(each) for each in SYNTAX.parsed(source).children if each.type in _TYPES]


def used_names(source: str) -> set[str]:
    """The identifiers that are looked up by themselves, and not after a dot."""
    return {text_of(each) for each in descendants(SYNTAX.parsed(source)) if _stands_alone(each)}


def _stands_alone(node: Node) -> bool:
    if node.type != "identifier" or node.parent is None:
        return False
    return node.parent.type == "attribute" or node.parent.child_by_field_name("name") != node


def rewritten(source: str, change: Callable[[Node], str | None]) -> str:
    """With each node replaced for which `change` gives a text, until it gives none."""
    while True:
        for node in descendants(SYNTAX.parsed(source)):
            if (text := change(node)) is not None:
                source = edited(source, [(node.start_byte, node.end_byte, text)])
                break
        else:
            return source


def folded(source: str, constants: Mapping[str, bool]) -> str:
    """With just one branch of each `constant ? a : b`."""

    def branch(node: Node) -> str | None:
        # Those that a cast needed go too.
        if node.type == "parenthesized_expression":
            node = node.named_children[0]
        condition = node.child_by_field_name("condition")
        if node.type != "conditional_expression" or not condition:
            return None
        holds = constants.get(text_of(condition))
        kept = node.child_by_field_name("consequence" if holds else "alternative")
        return None if holds is None or kept is None else text_of(kept)

    return rewritten(source, branch)


def pruned(files: Mapping[str, str], keep: Collection[str]) -> dict[str, str]:
    """With only what `keep` leads to. A file that is left with no type is left out."""
    found = SYNTAX.pruned(files, keep, _WORKER_ONLY)
    return {name: _tidied(source) for name, source in found.items() if declared_types(source)}


def _tidied(source: str) -> str:
    code = split_head(source)[1]
    for namespace, sign in _SIGNS_OF_USE.items():
        if not re.search(sign, code):
            source = source.replace(f"using {namespace};\n", "")
    source = re.sub(r" +\n", "\n", source)
    source = re.sub(r"(?<=\{\n)\n+|(?<=\n)\n+(?= *\})", "", source)
    return re.sub(r"\n{3,}", "\n\n", source).strip() + "\n"


def split_head(source: str) -> tuple[str, str]:
    """What must come before a namespace, and the rest."""
    children, data = SYNTAX.parsed(source).children, source.encode()
    kinds = ("using_directive", "global_attribute")
    end = max((each.end_byte for each in children if each.type in kinds), default=0)
    return data[:end].decode().strip(), data[end:].decode().strip()


def in_namespace(source: str, namespace: str) -> str:
    head, code = split_head(source)
    return "\n\n".join(filter(None, [head, f"namespace {namespace};", code])) + "\n"
