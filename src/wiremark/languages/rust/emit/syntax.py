"""Rust's blocks and literals."""

from wiremark.codegen.source_text import escaped, indent


def block(head: str, body: list[str]) -> list[str]:
    return [f"{head} {{", *indent(body, "    "), "}"]


def first_of(choices: dict[str, str], otherwise: str) -> str:
    """An expression for the value of the first condition that holds."""
    branches = (f"if {condition} {{ {value} }} else " for condition, value in choices.items())
    return f"{''.join(branches)}{{ {otherwise} }}"


def serde_rename(key: str, identifier: str) -> str:
    """The attribute that gives serde the key, unless the identifier does."""
    return "" if key == identifier.removeprefix("r#") else f"#[serde(rename = {literal(key)})]"


def literal(value: str) -> str:
    return '"' + escaped(value, lambda code: f"\\u{{{code:x}}}") + '"'
