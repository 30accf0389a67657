"""Codec files ask `Plain` about any schema. For one schema the answers are known, and go inline."""

from collections.abc import Mapping

from tree_sitter import Node

from wiremark.codegen.syntax import text_of
from wiremark.languages.fit import has_bare_root
from wiremark.languages.java.emit.plain import JavaTypes
from wiremark.languages.java.emit.support import flags, root_spelling
from wiremark.languages.java.scaffold.syntax import COMMENTS, child, qualified, rewritten

_PLAIN = ("Plain", "plain.Plain")
_TRUTH = ("true", "false")


def folded(source: str, types: JavaTypes, **overrides: bool) -> str:
    values = {name: str(holds).lower() for name, holds in (flags(types) | overrides).items()}
    is_spelled = root_spelling(types) is not None
    values["WRITTEN_TYPE"] = (
        "(java.lang.reflect.Type) Object.class" if is_spelled else "plain.Plain.BARE_TYPE"
    )

    def rule(node: Node) -> str | None:
        return _constant(node, values) or _root_call(node, types) or _simplified(node)

    while (simpler := rewritten(source, rule)) != source:
        source = simpler
    return source


def _constant(node: Node, values: Mapping[str, str]) -> str | None:
    parts = qualified(node)
    return values.get(parts[1]) if parts and parts[0] in _PLAIN else None


def _root_call(node: Node, types: JavaTypes) -> str | None:
    if node.type != "method_invocation" or child(node, "object") not in _PLAIN:
        return None
    name, arguments = child(node, "name"), child(node, "arguments")
    if name == "written":
        bare, spelling = f"plain.Plain.bare{arguments}", root_spelling(types)
        return f"{spelling}.printed({bare})" if spelling else bare
    if has_bare_root(types.schema):
        return None
    return {"bare": arguments[1:-1], "wrap": f"(plain.Root) {arguments[1:-1]}"}.get(name)


def _simplified(node: Node) -> str | None:
    if _follows_return(node):
        return ""
    match node.type:
        case "unary_expression":
            return {"!true": "false", "!false": "true"}.get(text_of(node))
        case "binary_expression" if child(node, "operator") == "&&":
            return {"true": child(node, "right"), "false": "false"}.get(child(node, "left"))
        case "ternary_expression" if (holds := child(node, "condition")) in _TRUTH:
            return child(node, "consequence" if holds == "true" else "alternative")
        case "if_statement" if (holds := child(node, "condition")[1:-1]) in _TRUTH:
            taken = child(node, "consequence" if holds == "true" else "alternative")
            if node.parent and node.parent.type in ("block", "constructor_body"):
                return taken[1:-1].strip(" \n") if taken.startswith("{") else taken
            return taken or "{}"
    return None


def _follows_return(node: Node) -> bool:
    """javac refuses a statement that it cannot reach."""
    if not (node.parent and node.parent.type == "block" and node.is_named):
        return False
    before = node.prev_named_sibling
    while before and before.type != "return_statement":
        before = before.prev_named_sibling
    return before is not None and node.type not in COMMENTS
