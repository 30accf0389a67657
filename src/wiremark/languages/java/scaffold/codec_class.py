"""From a codec file's `Adapter` to a class with `encode` and `decode`, and no other duty."""

import re
from collections.abc import Iterator
from itertools import dropwhile

from tree_sitter import Node

from wiremark.codegen.syntax import descendants, edited, text_of
from wiremark.errors import InputError
from wiremark.languages.codec import Codec
from wiremark.languages.java.emit.plain import JavaTypes
from wiremark.languages.java.scaffold.folding import folded
from wiremark.languages.java.scaffold.syntax import (
    JAVA,
    child,
    identifiers,
    modifiers,
    owner,
    pruned,
    qualified,
    rewritten,
    top_class,
)

ADAPTER, _BASE = "Adapter", "Base"
_INTERFACES = ("Codec", "Mapped", "OwnTypes", "Peek", "Reuse", "Stateful", "Streams")
_PUBLIC = ("encode", "decode", "encodeOwn", "decodeOwn", "lift", "lower")
_OFFERS = ("cachesEncoding", "decodeStream", "encodeReuse", "encodeStream", "peek")
_NEW_NAMES = {
    "encodeOwn": "encodeMessage",
    "decodeOwn": "decodeMessage",
    "encodeStream": "writeTo",
    "decodeStream": "readFrom",
}
_OWN_PACKAGES = ("pb", "fb", "wiremark.idl")


def is_stateful(codec: Codec) -> bool:
    return "Stateful" in identifiers(_part(_adapter(codec.source), "interfaces"))


def codec_classes(codec: Codec, types: JavaTypes, own_root: str, name: str) -> dict[str, str]:
    """By path: the class of this name, and the one that it extends if it does."""
    sources = {ADAPTER: codec.source}
    if codec.base_source:
        sources[_BASE] = codec.base_source
    sources = {
        role: folded(_with_full_names(code_of(source), own_root), types)
        for role, source in sources.items()
    }
    sources = _with_entry_points(sources, own_root, is_flat=codec.header.idl == "fbs")
    sources = {role: standalone(source, is_stateful(codec)) for role, source in sources.items()}
    if codec.base_source:
        base = sources[_BASE]
        if re.search(r"\bsuper\([^)]", sources[ADAPTER]):
            base = rewritten(base, lambda node: "" if _only_delegates(node) else None)
        sources[_BASE] = JAVA.renamed(base, {ADAPTER: _BASE})
    sources = pruned(sources, ["encode", "decode", *sources], sources)
    threads = "Threads can share an instance."
    if codec.header.threads != "shared":
        threads = "An instance is for one thread at a time."
    about = f"Encodes and decodes records as {codec.header.wire_format}. {threads}"
    sources[ADAPTER] = published(sources[ADAPTER], about)
    names = {ADAPTER: name, _BASE: f"{name}Base"}
    return {
        f"codec/{names[role]}.java": JAVA.renamed(source, _NEW_NAMES | names)
        for role, source in sources.items()
    }


def code_of(source: str) -> str:
    """Without the header."""
    return "".join(dropwhile(lambda line: line.startswith("//"), source.splitlines(keepends=True)))


def standalone(source: str, stateful: bool = False) -> str:
    """Without the worker's interfaces, and what a constructor does for `peek`."""

    def rule(node: Node) -> str | None:
        parent = node.parent
        if node.type == "super_interfaces" and parent and child(parent, "name") == ADAPTER:
            listed = map(text_of, node.named_children[0].named_children)
            others = [each for each in listed if not _is_workers(each)]
            return f"implements {', '.join(others)}" if others else ""
        if node.type == "instanceof_expression" and child(node, "right").endswith("Stateful"):
            return str(stateful).lower()
        if parent and parent.type == "constructor_body" and "Last" in identifiers(text_of(node)):
            return ""
        if node.type == "modifiers" and parent and owner(parent) == ADAPTER:
            name, words = (
                child(parent, "name"),
                [it for it in modifiers(parent) if it != "@Override"],
            )
            if name in _PUBLIC:
                return " ".join(words)
            # Some codecs encode by way of their stream method.
            return " ".join(it for it in words if it != "public") if name in _OFFERS else None
        return None

    return rewritten(source, rule)


def published(source: str, about: str) -> str:
    """With the class and its constructor without arguments public."""
    adapter = _adapter(source)
    keyword = next(each for each in adapter.children if each.type == "class")
    wanted = "" if "final" in modifiers(adapter) else "public final "
    edits = [
        (adapter.start_byte, adapter.start_byte, f"/** {about} */\n"),
        (keyword.start_byte, keyword.end_byte, f"{wanted or 'public '}class"),
    ]
    edits += [
        (each.start_byte, each.start_byte, "public ")
        for each in members(source)
        if is_default_constructor(each) and not modifiers(each)
    ]
    return edited(source, edits)


def members(source: str) -> Iterator[Node]:
    body = _adapter(source).child_by_field_name("body")
    assert body
    return iter(body.named_children)


def is_default_constructor(node: Node) -> bool:
    return node.type == "constructor_declaration" and child(node, "parameters") == "()"


def _only_delegates(node: Node) -> bool:
    return is_default_constructor(node) and owner(node) == ADAPTER and "this(" in text_of(node)


def _adapter(source: str) -> Node:
    if not (found := top_class(source, ADAPTER)):
        raise InputError(f"the codec's file has no class {ADAPTER}")
    return found


def _part(node: Node, kind: str) -> str:
    return f"class Part {child(node, kind)} {{}}"


def _is_workers(interface: str) -> bool:
    return interface.removeprefix("wiremark.").partition("<")[0] in _INTERFACES


def _with_full_names(source: str, own_root: str) -> str:
    """The library's own class for a record is then told from the plain one."""
    imported = [it for it in _OWN_PACKAGES if f"import {it}.Root;" in source]

    def rule(node: Node) -> str | None:
        if node.type == "import_declaration":
            is_own = text_of(node).removeprefix("import ").rpartition(".")[0] in _OWN_PACKAGES
            return "" if is_own else text_of(node)
        parts, name = qualified(node), text_of(node)
        if parts and parts[0] in _OWN_PACKAGES and parts[1] in ("Root", "RootT"):
            return own_root + parts[1].removeprefix("Root")
        if name == "getRootAsRoot":
            return f"getRootAs{own_root.rpartition('.')[2]}"
        if name == "plain.Root":
            return name
        return (own_root if imported else "plain.Root") if name == "Root" else None

    return rewritten(source, rule)


def _with_entry_points(sources: dict[str, str], own_root: str, *, is_flat: bool) -> dict[str, str]:
    """With the methods that `OwnTypes` and `Mapped` would have supplied."""
    methods = {
        child(each, "name"): each
        for source in reversed(sources.values())
        for each in members(source)
        if each.type == "method_declaration"
    }

    def map_call(node: Node) -> str | None:
        is_callee = (
            node.parent and node.parent.type == "method_invocation" and not node.prev_sibling
        )
        is_inherited = text_of(node) in ("lift", "lower") and text_of(node) not in methods
        return f"plain.Mapping.{text_of(node)}" if is_callee and is_inherited else None

    def throws(*names: str) -> str:
        nodes = (it for name in names if name in methods for it in descendants(methods[name]))
        thrown = (it for each in nodes if each.type == "throws" for it in each.named_children)
        listed = ", ".join(dict.fromkeys(map(text_of, thrown)))
        return listed and f"throws {listed}"

    read = "lower(decodeOwn(data))"
    if is_flat:
        root = f"{own_root}.getRootAs{own_root.rpartition('.')[2]}"
        read = f"plain.Mapping.read({root}(java.nio.ByteBuffer.wrap(data)))"
    wanted = {
        "encode": f"public byte[] encode(plain.Root value) {throws('encodeOwn', 'lift')}"
        " { return encodeOwn(lift(value)); }\n\n",
        "decode": f"public plain.Root decode(byte[] data) {throws('decodeOwn', 'lower')}"
        f" {{ return {read}; }}\n\n",
    }
    added = "".join(method for name, method in wanted.items() if name not in methods)
    role = list(sources)[-1]
    first = next(it for it in members(sources[role]) if child(it, "name") in _PUBLIC)
    while (before := first.prev_sibling) and "comment" in before.type:
        first = before
    sources = sources | {role: edited(sources[role], [(first.start_byte, first.start_byte, added)])}
    return {role: rewritten(source, map_call) for role, source in sources.items()}
