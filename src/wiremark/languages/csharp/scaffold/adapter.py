"""From a codec's file, which serves the worker, to the class that a user calls."""

import re
from dataclasses import dataclass

from tree_sitter import Node

from wiremark.codegen.syntax import text_of
from wiremark.data.model import ROOT, StructRef
from wiremark.languages.csharp.emit.avro import ROOT_SCHEMA
from wiremark.languages.csharp.emit.mapping import IdlMapping
from wiremark.languages.csharp.emit.plain import CSharpTypes
from wiremark.languages.csharp.emit.support import bare_type
from wiremark.languages.csharp.scaffold.editing import SYNTAX, folded, rewritten, without_our_marks
from wiremark.languages.csharp.scaffold.naming import ProjectNames
from wiremark.languages.fit import has_bare_root

_OF_THE_WORKER = re.compile(r"(ICodec|IPeek|IStreams|IReuse|IOwnTypes|Mapped)\b")
# What each IDL's library calls a value of its own type.
_OWN_NOUNS = {"proto": "Message", "avro": "Record"}


@dataclass(frozen=True)
class Adapting:
    types: CSharpTypes
    names: ProjectNames
    mapping: IdlMapping | None

    @property
    def base(self) -> str:
        return f"{self.names.codec}Base"

    @property
    def own_methods(self) -> dict[str, str]:
        noun = _OWN_NOUNS.get(self.types.header.idl or "")
        return {f"{way}Own": f"{way}{noun}" for way in ("Encode", "Decode") if noun}

    @property
    def layout(self) -> str:
        """The class that a worker calls Schema, a name that libraries have too."""
        return f"{self.names.root}Layout"

    def codec_file(self, source: str, *, is_base: bool = False) -> str:
        is_bare = has_bare_root(self.types.schema)
        source = folded(without_our_marks(source), {"Schema.HasBareRoot": is_bare})
        if not is_bare:
            source = rewritten(source, _without_wrapping)
        source = self._with_mapped_members(source, is_base=is_base)
        source = rewritten(source, _without_worker_bases)
        source = re.sub(r"(?<![\w.])Schema\.", f"{self.layout}.", source)
        source = re.sub(r"\bPb\.Root\b", "OwnRoot", source)
        renames = {"Adapter": self.base if is_base else self.names.codec, "Base": self.base}
        return SYNTAX.renamed(source, self._renames() | renames)

    def _renames(self) -> dict[str, str]:
        types = self.types
        names = {"Root": types.spell_outside(StructRef(ROOT)), "Bare": bare_type(types)}
        names |= {"Plain": types.namespace, **self.own_methods}
        if mapping := self.mapping:
            names |= {f"{way}Root": way + mapping.root_name for way in ("Lift", "Lower")}
            names |= dict.fromkeys(["Schema_Root", "WriterSchema"], ROOT_SCHEMA)
            names["OwnRoot"] = mapping.own_root
        return names

    def layout_class(self, lines: list[str]) -> str:
        """No rename may reach the user's own names, which follow a dot or are assigned."""
        names = self._renames() | {"Schema": self.layout}
        ours = r"(?<![.\w])(Root|Bare|Schema)\b(?! =)"
        return re.sub(ours, lambda found: names[found[0]], "\n".join(lines))

    def _with_mapped_members(self, source: str, *, is_base: bool) -> str:
        """What the worker's base class gave, in the class itself."""
        found = re.search(r":\s*Mapped\b[^{]*\{\n", source)
        if not (found and self.mapping):
            return source
        members = "".join(f"    {each}\n\n" for each in self.mapping.adapter_members("OwnRoot"))
        body = re.sub(
            r"public override(?= \S+ (Encode|Decode)Own\()",
            "public virtual" if is_base else "public",
            source[found.end() :],
        )
        # After the fields and the constructors.
        at = re.search(r"(^ *//.*\n)*^ *public .* (Encode|Decode)Own\(", body, re.MULTILINE)
        start = at.start() if at else 0
        return source[: found.end()] + body[:start] + members + body[start:]

    def made_public(self, source: str) -> str:
        shared = self.types.header.threads == "shared"
        threads = "Threads may share an instance." if shared else "An instance is for one thread."
        summary = f"/// <summary>Encodes and decodes records. {threads}</summary>\n"
        for name, above in ((self.names.codec, summary), (self.base, "")):
            head = rf"^(?:public |internal )?((?:sealed |partial |unsafe )*class {name})\b"
            source = re.sub(head, rf"{above}public \1", source, flags=re.MULTILINE)
        return source


def _without_wrapping(node: Node) -> str | None:
    function, arguments = map(node.child_by_field_name, ("function", "arguments"))
    if function and arguments and text_of(function) in ("Schema.Wrap", "Schema.Unwrap"):
        return text_of(arguments)[1:-1]
    return None


def _without_worker_bases(node: Node) -> str | None:
    if node.type != "base_list":
        return None
    bases = [text_of(each) for each in node.named_children]
    kept = [each for each in bases if not _OF_THE_WORKER.match(each)]
    if kept == bases:
        return None
    return f": {', '.join(kept)}" if kept else ""
