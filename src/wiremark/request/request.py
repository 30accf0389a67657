"""What a command is asked for, be it by flags, a project file or the Python API."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, NamedTuple, TypeAlias

from msgspec import Meta, Struct, field

from wiremark.data.dataset import Dataset
from wiremark.errors import InputError
from wiremark.languages.catalog import all_codecs, choose
from wiremark.languages.codec import Codec
from wiremark.languages.toolchains import on_toolchains
from wiremark.request.inputs import Inputs
from wiremark.request.words import one_of, patterns, words
from wiremark.results.model import Settings
from wiremark.results.operations import OFFERS, OPERATIONS, PLAIN_PAIR
from wiremark.results.terms import Terms
from wiremark.timing.slices import SLICE_NS

Texts: TypeAlias = str | Sequence[str]

MOST_THREADS, MOST_CALLS, LEAST_TIMEOUT, MOST_SHARDS = 256, 1_000_000, 0.1, 1_000
_DEFAULT_OPERATIONS = (*PLAIN_PAIR, *OFFERS["own"])
_CPU_RANGE = re.compile(r"(\d{1,4})(?:-(\d{1,4}))?", re.ASCII)
_SHARD = re.compile(r"\s*(\d{1,9})\s*/\s*(\d{1,9})\s*", re.ASCII)


class Effort(NamedTuple):
    # Sets of fresh processes. Fixed beforehand: stopping at significance finds false differences.
    rounds: int
    # For each operation in each process.
    slices: int


EFFORTS = {"quick": Effort(3, 30), "normal": Effort(6, 30), "thorough": Effort(12, 60)}
# After the screening. A plan's cost is a sum of several times and of exact sizes, so each time
# needs less care than in a ranking.
CHOOSING_EFFORTS = {"quick": Effort(2, 5), "normal": Effort(3, 8), "thorough": Effort(9, 20)}


class Choices(Struct, rename="kebab", frozen=True, kw_only=True):
    """What is both a flag and a key of a project file. A field at its default was left out."""

    languages: Texts = field(default=(), name="lang")
    every: bool = field(default=False, name="all")
    codecs: Texts = ()
    toolchains: Texts = ()
    effort: str | None = None
    ops: Texts = ()
    seed: int | None = None
    threads: Annotated[int, Meta(ge=1, le=MOST_THREADS)] | None = None
    calls: Annotated[int, Meta(ge=1, le=MOST_CALLS)] | None = None
    collect_between: bool = False
    # In MB, for all live workers together.
    memory: Annotated[int, Meta(ge=1)] | None = None
    # In seconds, for one command to a worker.
    timeout: Annotated[float, Meta(ge=LEAST_TIMEOUT, le=1e9)] | None = None
    keep_values: bool = False
    redact: bool = False


class Request(Choices, frozen=True, kw_only=True):
    """As it was typed."""

    command: str = "run"
    timed: bool = True
    inputs: Sequence[Inputs] = ()
    project: Path | None = None
    codec_paths: Sequence[Path] = ()
    keep_bytes: bool = False
    pin: str | None = None
    priority: bool = False
    shard: str | None = None
    cluster: str | None = None
    resume: bool = False
    # Of `choose`.
    terms: Terms = field(default_factory=Terms)

    def datasets(self) -> list[Dataset]:
        found: dict[str, Dataset] = {}
        for inputs in self.inputs:
            for dataset in replace(inputs, seed=self.seed or 0).datasets():
                # Names become folders, and some file systems ignore case.
                if found.setdefault(dataset.name.lower(), dataset) is not dataset:
                    raise InputError(f"two datasets are called {dataset.name}; give one a `name`")
        return list(found.values())

    def chosen_codecs(self, known: Sequence[Codec] | None = None) -> list[Codec]:
        """`known` saves reading the codec files again."""
        chosen = choose(
            known or all_codecs(self.codec_paths),
            language_names=words(self.languages),
            patterns=patterns(self.codecs),
            every=self.every,
        )
        return on_toolchains(chosen, words(self.toolchains))

    def settings(
        self, codecs: Sequence[Codec] | None = None, known: Sequence[Codec] = ()
    ) -> Settings:
        """As experiments read it and results record it. Raises if the request is not sound."""
        if self.keep_values and self.redact:
            raise InputError("--keep-values lets in what --redact leaves out; give one of them")
        inputs = self.inputs[0] if self.inputs and not self.project else Inputs()
        settings = Settings(
            self.command,
            self.seed or 0,
            redacted=self.redact,
            keep_values=self.keep_values,
            select=inputs.select,
            encoding=inputs.encoding,
            header=inputs.header,
            infer=inputs.infer,
            include=[each.resolve().name for each in inputs.include or ()],
            bytes_as=inputs.bytes_as,
            schema=inputs.schema_file.name if inputs.schema_file else None,
            type=inputs.type_name,
            project=self.project.name if self.project else None,
            shard=None if self.shard is None else _parse_shard(self.shard),
        )
        if settings.shard and self.cluster is not None:
            raise InputError("--shard and --cluster are two ways to split a run; choose one")
        if codecs is not None:
            self._add_codecs(settings, codecs, known)
        if self.timed:
            self._add_timing(settings)
        return settings

    def _add_codecs(
        self, settings: Settings, codecs: Sequence[Codec], known: Sequence[Codec]
    ) -> None:
        settings.codec_paths = sorted({c.path.resolve().parent.name for c in codecs if c.supplied})
        settings.toolchains = sorted({f"{c.language}@{c.toolchain}" for c in codecs if c.toolchain})
        libraries = Counter(c.language for c in known if not c.is_floor)
        settings.available = {c.language: libraries[c.language] for c in codecs}
        # A wildcard names the languages that it reaches, but no codec.
        typed = {pattern.partition("@")[0].lower() for pattern in patterns(self.codecs)}
        named = [c for c in codecs if c.supplied or f"{c.language}/{c.name}".lower() in typed]
        reached = codecs if self.languages or self.codecs else named
        settings.named = [*dict.fromkeys(c.language for c in reached), *(c.id for c in named)]

    def _add_timing(self, settings: Settings) -> None:
        if self.collect_between and not self.calls:
            raise InputError("--collect-between needs --calls N")
        named = [one_of("--ops", word, [*OPERATIONS, "all"]) for word in words(self.ops)]
        chosen = named or _DEFAULT_OPERATIONS
        settings.ops = [name for name in OPERATIONS if name in chosen or "all" in chosen]
        effort = one_of("--effort", "normal" if self.effort is None else self.effort, EFFORTS)
        settings.effort, settings.slice_ns = effort, SLICE_NS
        efforts = CHOOSING_EFFORTS if self.command == "choose" else EFFORTS
        settings.rounds, settings.slices = efforts[effort]
        settings.threads, settings.calls = self.threads, self.calls
        settings.collect_between, settings.priority = self.collect_between, self.priority
        settings.pin = None if self.pin is None else _parse_cpus(self.pin)


def _parse_cpus(text: str) -> list[int]:
    cpus: set[int] = set()
    for part in text.split(","):
        match = _CPU_RANGE.fullmatch(part.strip())
        if not match or not (span := range(int(match[1]), int(match[2] or match[1]) + 1)):
            raise InputError(f"--pin: {text!r} is not a list of CPUs such as 0,2-3")
        cpus.update(span)
    return sorted(cpus)


def _parse_shard(text: str) -> tuple[int, int]:
    match = _SHARD.fullmatch(text)
    if not match or not 1 <= int(match[1]) <= int(match[2]) <= MOST_SHARDS:
        raise InputError(
            f"--shard: {text!r} is not K/N, such as 2/4, where K is from 1 to N "
            f"and N at most {MOST_SHARDS:,}"
        )
    return int(match[1]), int(match[2])
