"""Writes docs/codecs.md from the headers of the codec files."""

import os
import re
from pathlib import Path

from wiremark.languages.catalog import all_codecs, languages
from wiremark.languages.codec import Codec, Header
from wiremark.results.operations import OFFERS

PAGE = Path(__file__).parents[1] / "docs" / "codecs.md"

_INTRODUCTION = """\
# Codecs

<!-- `make docs` writes this page from the codec files. -->

Each codec links to its file, which shows how the library is used and why. "Offers" are its
[operations](usage.md#operations) besides `encode` and `decode`. A library without a version ships
with its language. ★ marks the usual library for its format, which [`choose`](choose.md) takes for
today's. A library that is unsafe, no longer maintained or misreads an added field is picked only
with [`--allow`](advice.md#libraries-that-need---allow).

A plain run takes the *core set*, in **bold**, and `--all` takes the rest too. For each language,
the core set has the most used JSON library, the best maintained one for each of JSON, protobuf,
MessagePack and Avro, and any other that was the cheapest on a sample of earthquakes or of test
events. A codec that changes the data of `all-types` is left out, even java/fastjson2+jsonb-array,
the cheapest in Java on both.
"""
_HEADINGS = ["Codec", "Library", "Version", "Wire format", "Offers"]
# A scoped npm package starts with @.
_END_OF_NAME = re.compile(r"[ =]|(?<=.)@|:[$]")


def page() -> str:
    sections = [_INTRODUCTION]
    for name in languages():
        codecs = [each for each in all_codecs() if each.language == name and not each.is_floor]
        rows = [_HEADINGS, ["---"] * len(_HEADINGS), *map(_row, codecs)]
        sections += [f"## `{name}`\n", "".join(f"| {' | '.join(row)} |\n" for row in rows)]
        sections += _remark_lists(codecs)
    return "\n".join(sections)


def _row(codec: Codec) -> list[str]:
    header = codec.header
    link = f"[{codec.id}]({os.path.relpath(codec.path.resolve(), PAGE.resolve().parent)})"
    pinned = [each for each in header.dependencies if "$version" in each]
    library = f"`{_END_OF_NAME.split(pinned[0])[0]}`" if pinned else ""
    offers = ", ".join(offer for offer in OFFERS if offer in header.offers)
    emphasis = "**" * header.core
    name = f"{emphasis}{link}{emphasis}{' ★' * header.usual}"
    return [name, library, codec.version or "", header.wire_format, offers]


def _remark_lists(codecs: list[Codec]) -> list[str]:
    """A list for each topic, which has each sentence once, after the codecs that share it."""
    topics: dict[str, dict[str, list[str]]] = {}
    for codec in codecs:
        for topic, remarks in _remarks(codec.header).items():
            sharing = topics.setdefault(topic, {})
            for remark in filter(None, remarks):
                sharing.setdefault(remark, []).append(f"`{codec.id.partition('/')[2]}`")
    return [
        f"{topic}:\n\n"
        + "".join(f"- {', '.join(names)}: {remark}\n" for remark, names in sharing.items())
        for topic, sharing in topics.items()
        if sharing
    ]


def _remarks(header: Header) -> dict[str, list[str | None]]:
    return {
        "Unsafe on untrusted input": [header.unsafe],
        "Unsafe on untrusted input if a type holds itself": [header.unsafe_if_recursive],
        "No longer maintained": [header.unmaintained],
        "Misreads an added field": [header.fixed_schema],
        "Notes": [
            header.note,
            header.partner
            and f"cannot {' or '.join(header.lacks)}; `{header.partner}` does that for it",
            *(f"cannot express {kind}: {why}" for kind, why in header.unsupported.items()),
        ],
    }


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
