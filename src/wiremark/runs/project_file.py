"""wiremark.toml: a project's samples, codecs and thresholds."""

import difflib
import logging
import re
import tomllib
from collections.abc import Collection, Sequence
from dataclasses import dataclass, fields, replace
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Annotated, Any, TypeAlias

import msgspec
from msgspec import Meta, Struct

from wiremark.errors import InputError
from wiremark.runs.inputs import Inputs
from wiremark.runs.request import LEAST_TIMEOUT, MOST_CALLS, MOST_THREADS, Request
from wiremark.runs.words import listed, patterns, words

PROJECT_FILE = "wiremark.toml"

_Texts: TypeAlias = str | list[str]
_Percent: TypeAlias = str | float
_NAME = re.compile(r"\w[\w.+-]{0,99}")
_log = logging.getLogger(__name__)


class _Table(Struct, rename="kebab", frozen=True): ...


class _Sample(_Table, frozen=True):
    path: _Texts = []
    name: str | None = None
    select: str | None = None
    schema: str | None = None
    type: str | None = None


class Gate(_Table, frozen=True):
    against: str | None = None
    fail_above: _Percent | None = None
    size_above: _Percent | None = None
    codecs: dict[str, _Percent] = {}


class _File(_Table, frozen=True):
    samples: str | _Sample | list[str | _Sample] = []
    shapes: _Texts = []
    lang: _Texts = []
    all: bool = False
    codecs: _Texts = []
    codec_paths: _Texts = []
    toolchains: _Texts = []
    effort: str | None = None
    ops: _Texts = []
    seed: int | None = None
    threads: Annotated[int, Meta(ge=1, le=MOST_THREADS)] | None = None
    calls: Annotated[int, Meta(ge=1, le=MOST_CALLS)] | None = None
    collect_between: bool = False
    memory: Annotated[int, Meta(ge=1)] | None = None
    timeout: Annotated[float, Meta(ge=LEAST_TIMEOUT, le=1e9)] | None = None
    redact: bool = False
    gate: Gate = Gate()


_INNER: dict[str, type[_Table]] = {"samples": _Sample, "gate": Gate}


@dataclass(frozen=True)
class Project:
    path: Path
    request: Request
    gate: Gate

    def under(self, flags: Request) -> Request:
        """Its request, with each flag that was given in the place of its key."""
        own, unset = self.request, Request()
        if flags.inputs:
            own = replace(own, project=None)
        elif not own.inputs:
            raise InputError(f"{self.path} has no `samples` or `shapes`")
        if flags.codecs or flags.every:
            own = replace(
                own, codecs=(), every=False, languages=() if flags.codecs else own.languages
            )
        if named := words(flags.languages) or [_language(each) for each in patterns(flags.codecs)]:
            own = replace(own, codecs=_within(own.codecs, named))
            own = replace(own, toolchains=_within(own.toolchains, named))
        given = {
            field.name: value
            for field in fields(Request)
            if (value := getattr(flags, field.name)) != getattr(unset, field.name)
        }
        return replace(own, **given)


def with_project(flags: Request, path: Path | None) -> Request:
    """A command that names its own data has nothing to do with a project that it does not name."""
    if path is None and flags.inputs:
        return flags
    if project := find_project(path):
        return project.under(flags)
    raise InputError(
        f"give a sample file (- for standard input), --schema or --shape, or write a {PROJECT_FILE}"
    )


def find_project(path: Path | None) -> Project | None:
    """The one that is named, or else the nearest in this folder or above."""
    if path is not None:
        return _read(path / PROJECT_FILE if path.is_dir() else path)
    for depth in range(len(Path.cwd().parts)):
        if (file := Path(*[".."] * depth, PROJECT_FILE)).is_file():
            _log.info("using %s", file)
            return _read(file)
    return None


def _read(path: Path) -> Project:
    try:
        file = msgspec.convert(_tidy(tomllib.loads(path.read_text("utf-8-sig")), _File), _File)
        return Project(path, _request(file, path), file.gate)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    except (ValueError, msgspec.ValidationError, InputError) as error:
        raise InputError(f"{path}: {error}") from error


def _tidy(value: Any, model: type[_Table]) -> Any:
    """With keys in any letter case or with underscores, and a suggestion for an unknown one."""
    if isinstance(value, list):
        return [_tidy(each, model) for each in value]
    if not isinstance(value, dict):
        return value
    tidy = {}
    for typed, held in value.items():
        if (key := typed.lower().replace("_", "-")) in tidy:
            raise InputError(f"`{key}` is there twice")
        if key not in model.__struct_encode_fields__:
            raise InputError(f"unknown key `{typed}`{_table_of(model)}; {_hint(key, model)}")
        tidy[key] = _tidy(held, _INNER[key]) if key in _INNER else held
    return tidy


def _table_of(model: type[_Table]) -> str:
    return {_Sample: " in a sample", Gate: " in [gate]"}.get(model, "")


def _hint(key: str, model: type[_Table]) -> str:
    known = model.__struct_encode_fields__
    if key in _File.__struct_encode_fields__:
        return "it belongs above the first [table]"
    if key in Gate.__struct_encode_fields__:
        return "it belongs in [gate]"
    close = difflib.get_close_matches(key, known, 1)
    return f"did you mean `{close[0]}`?" if close else f"the keys are {', '.join(known)}"


def _request(file: _File, path: Path) -> Request:
    samples = file.samples if isinstance(file.samples, list) else [file.samples]
    inputs = [_inputs(_Sample(each) if isinstance(each, str) else each, path) for each in samples]
    return Request(
        inputs=(*inputs, *[Inputs(shapes=listed(file.shapes))] * bool(file.shapes)),
        project=path,
        languages=listed(file.lang),
        every=file.all,
        codecs=tuple(patterns(listed(file.codecs))),
        codec_paths=tuple(beside(path, each) for each in listed(file.codec_paths)),
        toolchains=tuple(words(listed(file.toolchains))),
        redact=file.redact,
        seed=file.seed,
        timeout=file.timeout,
        effort=file.effort,
        ops=listed(file.ops),
        threads=file.threads,
        calls=file.calls,
        collect_between=file.collect_between,
        memory=file.memory,
    )


def _inputs(sample: _Sample, project: Path) -> Inputs:
    if not (sample.path or sample.schema):
        raise InputError("a sample needs a `path` or a `schema`")
    if sample.name is not None and not _NAME.fullmatch(sample.name):
        raise InputError(f"the name {sample.name!r} may hold up to 100 letters, digits and _ . + -")
    return Inputs(
        samples=[str(beside(project, each)) for each in listed(sample.path)],
        select=sample.select,
        schema_file=beside(project, sample.schema) if sample.schema else None,
        type_name=sample.type,
        name=sample.name,
    )


def beside(project: Path, path: str) -> Path:
    return project.parent / Path(path).expanduser()


def _language(name: str) -> str:
    """Of a codec's pattern or of a toolchain."""
    return re.split("[/@]", name.lower())[0]


def _within(names: Sequence[str], languages: Collection[str]) -> tuple[str, ...]:
    return tuple(
        name
        for name in names
        if any(
            fnmatchcase(one, other) or fnmatchcase(other, one)
            for one in [_language(name)]
            for other in languages
        )
    )
