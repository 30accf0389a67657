"""A project: the request and the thresholds that its wiremark.toml holds."""

import fnmatch
import re
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import asdict, fields, replace

from wiremark.analysis.gate import Override, Thresholds, parse_percent
from wiremark.errors import InputError
from wiremark.languages.catalog import all_codecs
from wiremark.request.inputs import Inputs
from wiremark.request.ownership import require_own, require_own_codecs
from wiremark.request.project_file import Gate, Limits, ProjectFile, Sample, parse
from wiremark.request.project_search import nearest
from wiremark.request.request import Choices, Request
from wiremark.request.words import listed, patterns, words
from wiremark.results.terms import Terms

PROJECT_FILE = "wiremark.toml"

_NAME = re.compile(r"\w[\w.+-]{0,99}")


@dataclass(frozen=True)
class Project:
    path: Path
    request: Request
    thresholds: Thresholds | None
    against: Path | None
    # The project file that a search found, if this is it or its `against`. None if it was named.
    found_by: Path | None = None

    def under(self, flags: Request) -> Request:
        """Its request, with each flag that was given in the place of its key."""
        own, unset = self.request, Request()
        if flags.inputs:
            own = replace(own, project=None)
        elif not own.inputs:
            raise InputError(f"{self.path} has no `samples` or `shapes`")
        if self.found_by and not flags.codec_paths:
            require_own_codecs(own.codec_paths, self.found_by)
        if flags.command == "choose":
            # Its codecs are what a gate watches, and a choice is among all.
            own = replace(own, codecs=(), toolchains=())
        elif flags.codecs:
            own = replace(own, languages=())
        elif flags.every:
            own = replace(own, codecs=())
        elif flags.languages and own.codecs:
            own = replace(own, codecs=self._codecs_in(words(flags.languages)))
        given = {
            field.name: value
            for field in fields(Request)
            if (value := getattr(flags, field.name)) != getattr(unset, field.name)
        }
        request = replace(own, **given | {"terms": own.terms.under(flags.terms)})
        if flags.toolchains or not request.toolchains or not (flags.languages or flags.codecs):
            return request
        left = {codec.language for codec in replace(request, toolchains=()).chosen_codecs()}
        kept = [each for each in words(request.toolchains) if each.partition("@")[0] in left]
        return replace(request, toolchains=kept)

    def _codecs_in(self, languages: Collection[str]) -> list[str]:
        ids = [
            c.id.lower() for c in all_codecs(self.request.codec_paths) if c.language in languages
        ]
        globs = patterns(self.request.codecs)
        if kept := [each for each in globs if fnmatch.filter(ids, each.partition("@")[0].lower())]:
            return kept
        raise InputError(
            f"--lang: none of the `codecs` of {self.path} is in {', '.join(languages)}"
        )


def with_project(flags: Request, path: Path | None) -> Request:
    """A command that names its own data takes nothing from a project that it does not name."""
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
        return read_project(path)
    file = nearest(PROJECT_FILE)
    return read_project(file, found_by=file) if file else None


def read_project(path: Path, found_by: Path | None = None) -> Project:
    path = path / PROJECT_FILE if path.is_dir() else path
    if found_by:
        require_own([path], found_by)
    try:
        file = parse(path.read_text(encoding="utf-8-sig"))
        against = None if file.gate.against is None else _beside(path, file.gate.against)
        return Project(path, _request(file, path), _thresholds(file.gate), against, found_by)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    except (ValueError, InputError) as error:
        raise InputError(f"{path}: {error}") from error


def _request(file: ProjectFile, path: Path) -> Request:
    samples = file.samples if isinstance(file.samples, tuple) else [file.samples]
    inputs = [_inputs(Sample(each) if isinstance(each, str) else each, path) for each in samples]
    return Request(
        inputs=(*inputs, *Inputs(shapes=listed(file.shapes)).if_given()),
        project=path,
        codec_paths=[_beside(path, each) for each in listed(file.codec_paths)],
        terms=Terms.of(asdict(file.choose)),
        **{name: getattr(file, name) for name in Choices.__struct_fields__},
    )


def _inputs(sample: Sample, project: Path) -> Inputs:
    if not (sample.path or sample.schema):
        raise InputError("a sample needs a `path` or a `schema`")
    if sample.name is not None and not _NAME.fullmatch(sample.name):
        raise InputError(f"the name {sample.name!r} may hold up to 100 letters, digits and _ . + -")
    return Inputs(
        samples=[str(_beside(project, each)) for each in listed(sample.path)],
        select=sample.select,
        schema_file=_beside(project, sample.schema) if sample.schema else None,
        type_name=sample.type,
        encoding=sample.encoding,
        header=sample.header,
        infer=sample.infer,
        include=[_beside(project, each) for each in listed(sample.include)],
        bytes_as=sample.bytes,
        name=sample.name,
    )


def _thresholds(gate: Gate) -> Thresholds | None:
    time, size = _shares(gate)
    if time is None:
        if size is not None or gate.codecs or gate.fail_on_missing or gate.allow_unjudged:
            raise InputError('[gate] needs `fail-above`, such as "10%", for its other keys')
        return None
    overrides = tuple(
        Override(glob, *_shares(each if isinstance(each, Limits) else Limits(each)))
        for glob, each in gate.codecs.items()
    )
    return Thresholds(time, size, overrides, gate.fail_on_missing, gate.allow_unjudged)


def _shares(limits: Limits) -> list[float | None]:
    typed = {"fail-above": limits.fail_above, "fail-size-above": limits.fail_size_above}
    return [None if each is None else parse_percent(str(each), key) for key, each in typed.items()]


def _beside(project: Path, path: str) -> Path:
    if "\0" in path:
        raise InputError(f"the path {path!r} holds a NUL character")
    try:
        return project.parent / Path(path).expanduser()
    except RuntimeError as error:
        raise InputError(
            f"the path {path} starts at the home folder of a user who has none on this machine; "
            f"for a file of that name, write ./{path}"
        ) from error
