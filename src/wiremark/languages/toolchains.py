"""Giving codecs the releases of their languages that --toolchain names."""

import re
from collections.abc import Sequence
from dataclasses import replace

from wiremark.errors import InputError
from wiremark.languages.catalog import languages
from wiremark.languages.codec import Codec

_NAMED = re.compile(r"([a-z]+)@v?(\d{1,4}(?:\.\d{1,4}){0,3})", re.ASCII)


def on_toolchains(codecs: Sequence[Codec], named: Sequence[str]) -> list[Codec]:
    """Each codec once for each named release of its language. A floor takes just the oldest."""
    releases: dict[str, list[str]] = {}
    for language, parts in sorted(set(map(_parse, named))):
        if all(codec.language != language for codec in codecs):
            raise InputError(
                f"--toolchain {language}@…: none of the chosen codecs is in {language}"
            )
        releases.setdefault(language, []).append(".".join(map(str, parts)))
    spread = []
    for codec in codecs:
        own = releases.get(codec.language, [])[: 1 if codec.is_floor else None]
        on_each = [replace(codec, toolchain=each, among_toolchains=len(own) > 1) for each in own]
        spread += on_each or [codec]
    return spread


def _parse(typed: str) -> tuple[str, tuple[int, ...]]:
    if not (match := _NAMED.fullmatch(typed)):
        raise InputError(f"--toolchain: {typed!r} is not a language and release, such as java@21")
    if (name := match[1]) not in languages():
        raise InputError(
            f"--toolchain: unknown language {name!r}; choose from {', '.join(languages())}"
        )
    parts, oldest = tuple(map(int, match[2].split("."))), languages()[name].toolchain[0].oldest
    if parts < oldest[: len(parts)]:
        least = ".".join(map(str, oldest))
        raise InputError(f"--toolchain {typed}: wiremark's {name} worker needs {least} or later")
    return name, parts
