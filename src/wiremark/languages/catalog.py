"""Finding languages and codecs, and choosing among them. There is no list to keep."""

import importlib
import logging
import pkgutil
import re
from collections.abc import Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

from wiremark.errors import InputError
from wiremark.languages.codec import Codec, read_codec
from wiremark.languages.language import Language

_RELEASE = re.compile(r"v?(\d[\w.+-]*)", re.ASCII)

_log = logging.getLogger(__name__)


@cache
def languages() -> dict[str, Language]:
    packages = pkgutil.iter_modules([str(Path(__file__).parent)])
    return {
        package.name: importlib.import_module(f"{__package__}.{package.name}").LANGUAGE
        for package in packages
        if package.ispkg
    }


def all_codecs(user_paths: Sequence[Path] = ()) -> list[Codec]:
    found: dict[str, Codec] = {}
    own_folders = [language.codec_folder for language in languages().values()]
    for path in [*own_folders, *user_paths]:
        for codec in _codecs_under(path):
            if path in user_paths:
                codec = replace(codec, supplied=True)
            earlier = found.setdefault(codec.id, codec)
            if earlier.path.samefile(codec.path):
                continue
            if earlier.supplied or earlier.is_floor:
                raise InputError(f"{codec.path}: the id {codec.id} is taken; rename the file")
            # A user's file must keep working when a later release ships one of its name.
            _log.warning("%s takes the place of wiremark's own %s", codec.path, codec.id)
            found[codec.id] = codec
    return sorted(found.values(), key=lambda codec: codec.id)


def _codecs_under(path: Path) -> list[Codec]:
    if not path.exists():
        raise InputError(f"--codec-path {path}: no such folder")
    by_extension = {language.extension: language for language in languages().values()}
    codecs = [
        codec
        for file in (sorted(path.rglob("*")) if path.is_dir() else [path])
        if (language := by_extension.get(file.suffix)) and file.is_file()
        if (codec := read_codec(language.name, file, language.codec_folder))
    ]
    if not codecs:
        raise InputError(
            f"--codec-path {path}: no {', '.join(by_extension)} file there has a "
            "`/// wiremark` header"
        )
    return codecs


def choose(
    available: Sequence[Codec],
    *,
    language_names: Sequence[str],
    patterns: Sequence[str],
    every: bool,
) -> list[Codec]:
    """The codecs that the flags ask for, with the floor of each of their languages."""
    for name in language_names:
        if name not in languages():
            raise InputError(f"unknown language {name!r}; choose from {', '.join(languages())}")
    pool = [codec for codec in available if not language_names or codec.language in language_names]
    if patterns:
        chosen = [codec for pattern in patterns for codec in _matching(pool, pattern)]
    else:
        chosen = [codec for codec in pool if every or codec.header.core or codec.supplied]
    used = {codec.language for codec in chosen}
    floors = [codec for codec in pool if codec.is_floor and codec.language in used]
    distinct = {codec.id: codec for codec in [*chosen, *floors]}
    return [distinct[codec_id] for codec_id in sorted(distinct)]


def _matching(pool: Sequence[Codec], pattern: str) -> list[Codec]:
    if "~" in pattern:
        raise InputError(f"--codec {pattern}: name what follows the ~ with --toolchain, as java@21")
    glob, at, release = pattern.partition("@")
    matches = [codec for codec in pool if fnmatchcase(codec.id.lower(), glob.lower())]
    if not matches:
        raise InputError(
            f"--codec {glob} matches no codec of the chosen languages; see `wiremark list codecs`"
        )
    if not at:
        return matches
    if not (version := _RELEASE.fullmatch(release)):
        raise InputError(f"--codec {pattern}: {release!r} is not a version")
    for codec in matches:
        if not (codec.header.version or codec.header.dependencies):
            raise InputError(f"--codec {pattern}: {codec.id} has the version of its toolchain")
        if not codec.header.takes_version:
            raise InputError(
                f"--codec {pattern}: no dependency of {codec.id} holds $version, "
                "so it would be the same library under another name"
            )
    return [replace(codec, release=version[1]) for codec in matches]


def usual_json_codec(language: str) -> Codec:
    shipped = _codecs_under(languages()[language].codec_folder)
    return next(c for c in shipped if c.header.usual and c.header.wire_format == "json")
