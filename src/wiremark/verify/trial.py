"""One library on one dataset: all that checking it has found so far."""

import os
from collections.abc import Iterable
from pathlib import Path

from wiremark.data.jsonschema_writer import to_jsonschema
from wiremark.languages.codec import Header
from wiremark.languages.fit import fit
from wiremark.languages.holding import held_as_text
from wiremark.languages.language import Language
from wiremark.results.layout import BYTES_FOLDER, LOGS_FOLDER
from wiremark.results.model import Cell, Check, RpcCell, Runtime, Settings, Stage
from wiremark.results.quoting import unmarked, without_quotes
from wiremark.results.symbols import inferred_symbols, without_symbols
from wiremark.system.writing import write_new
from wiremark.verify.findings import Findings
from wiremark.verify.redaction import Redaction
from wiremark.workers.workload import Batch, Workload

_LISTED_PATHS = 3
_LOG_LEFT_OUT = b"What the worker printed may quote a record. --keep-values keeps it here.\n"


class Trial:
    def __init__(
        self,
        name: str,
        header: Header,
        language: Language,
        workload: Workload,
        settings: Settings,
        folder: Path,
    ) -> None:
        self.name, self.header, self.language = name, header, language
        self.settings, self._folder = settings, folder
        self._schema = workload.dataset.for_format(header.wire_format).schema
        self.original_workload = workload
        self.workload = workload.held_by(language, header)
        self.fit = fit(header, self.workload.dataset.schema)
        self.paths_as_text = held_as_text(self._schema, self.workload.dataset.schema)
        self.redaction = Redaction(workload.dataset, active=settings.redacted)
        self.findings = Findings(self.workload.dataset.schema)
        self.notes: list[str] = []
        self.runtime: Runtime | None = None
        # Set if its library could not be fetched from here. It then gets no cell.
        self.is_out_of_reach = False
        # Relative to the results folder.
        self.log: str | None = None

    @property
    def key(self) -> tuple[str, str]:
        return self.workload.dataset.name, self.name

    @property
    def is_sound(self) -> bool:
        return self.findings.is_sound

    def outcome(self, findings: Findings | None = None) -> Check:
        return (findings or self.findings).outcome(self.redaction, inexact=self.fit.is_inexact)

    def carry_over(self, cell: Cell | RpcCell) -> None:
        """Keep what the rounds of an interrupted run found."""
        self.findings.earlier = Check(cell.verdict, cell.stage, cell.reason, cell.differences)
        self.notes, self.log = list(cell.notes), cell.log

    def check_on_threads(self, batch: Batch, returned: Path, repeats: int, threads: int) -> None:
        was_lossy = self.outcome().verdict == "lossy"
        self.findings.compare(batch, returned, repeats)
        if self.outcome().verdict == "lossy" and not was_lossy:
            self.notes.append(f"it changed the data when {threads} threads used it")

    def note_fit(self) -> None:
        self.notes += filter(None, [self.header.note])
        if paths := self._listed(self.fit.renamed):
            self.notes.append(f"writes an identifier in place of the key at {paths}")
        if paths := self._listed(self.fit.wrapped):
            self.notes.append(f"its bytes differ from the sample's: it wraps the value at {paths}")
        if paths := self._listed(self.fit.respelled):
            self.notes.append(f"it keeps the value but not the sample's spelling at {paths}")
        if paths := self._listed(list(self.paths_as_text)):
            kinds = ", ".join(dict.fromkeys(self.paths_as_text.values()))
            self.notes.append(f"it is given text in place of {kinds} at {paths}")

    def _listed(self, paths: list[str]) -> str:
        more = len(paths) - _LISTED_PATHS
        listed = ", ".join(map(self.redaction.path, paths[:_LISTED_PATHS]))
        return listed + (f" and {more} more" if more > 0 else "")

    def logged_failure(self, stage: Stage, reason: str, log: bytes, *, saw_records: bool) -> Check:
        if not self.settings.redacted:
            said = unmarked(reason)
            if saw_records and not self.settings.keep_values:
                said, log = without_quotes(reason), _LOG_LEFT_OUT
            elif not self.settings.keep_values:
                symbols = inferred_symbols(to_jsonschema(self._schema))
                said = without_symbols(said, symbols)
                log = os.fsencode(without_symbols(os.fsdecode(log), symbols))
            self.log = "/".join([LOGS_FOLDER, *self.key]) + ".log"
            (self._folder / self.log).parent.mkdir(parents=True, exist_ok=True)
            with (self._folder / self.log).open("ab") as file:
                file.write(f"{stage}: {said}\n".encode(errors="replace") + log)
        return Check("failed", stage, self.redaction.reason(reason))

    def keep_bytes(self, batch: Batch, encoded: Iterable[bytes]) -> None:
        folder = self._folder.joinpath(BYTES_FOLDER, *self.key)
        folder.mkdir(parents=True, exist_ok=True)
        for index, data in zip(batch.indices, encoded, strict=True):
            write_new(folder / f"{index}.bin", data, exist_ok=True)
