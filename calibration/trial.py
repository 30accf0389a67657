"""One run of wiremark's real scheduler, and the figures that are drawn from such runs."""

import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from wiremark.data.dataset import Dataset
from wiremark.data.read import load_sample
from wiremark.experiments.codecs.benchmark import Job, measure_codecs
from wiremark.experiments.context import new_context
from wiremark.languages.catalog import all_codecs
from wiremark.languages.codec import Codec
from wiremark.request.request import Request
from wiremark.results.model import Results
from wiremark.results.operations import PLAIN_PAIR
from wiremark.workers.floor import record_writer

EXAMPLES = Path(__file__).parents[1] / "examples"
ORDERS_FILE, EVENTS_FILE = EXAMPLES / "orders.jsonl", EXAMPLES / "events.jsonl"
TRIALS = 20


@dataclass(frozen=True)
class Figure:
    what: str
    measured: str
    target: str = ""
    met: bool | None = None


def orders() -> Dataset:
    return load_sample([str(ORDERS_FILE)], basic=True)


def first_record(dataset: Dataset) -> bytes:
    """In the floor encoding."""
    return record_writer(dataset.schema, marked=False)(dataset.records[0])


def shipped(codec_id: str) -> Codec:
    return next(codec for codec in all_codecs() if codec.id == codec_id)


def trial(
    dataset: Dataset, codecs: Sequence[Codec], effort: str | None, rounds: int | None = None
) -> Results:
    """With no effort, the codecs are only built and checked."""
    request = Request(
        timed=bool(effort), effort=effort, ops=PLAIN_PAIR, seed=random.randrange(2**32)
    )
    settings = request.settings()
    settings.rounds = rounds or settings.rounds
    with tempfile.TemporaryDirectory() as folder:
        context = new_context(request, settings, Path(folder))
        with context.recording():
            measure_codecs([Job(dataset, codec, settings.ops) for codec in codecs], context)
    results = context.results
    if not results.complete:
        raise KeyboardInterrupt
    for cell in results.cells:
        if not cell.kept_data:
            raise SystemExit(f"{cell.codec} is {cell.verdict}: {cell.reason or cell.differences}")
    return results


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


@dataclass(frozen=True)
class Command:
    """wiremark, as a user ran it."""

    status: int
    seconds: float
    # Each line of its output, with the seconds since the start.
    lines: list[tuple[float, str]]


def command(*arguments: object, statuses: Collection[int] = (0,)) -> Command:
    words, started = [sys.executable, "-m", "wiremark", *map(str, arguments)], time.monotonic()
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as it:
        lines = [(time.monotonic() - started, line) for line in it.stdout or ()]
    if it.returncode not in statuses or any("Traceback" in line for _, line in lines):
        raise SystemExit("".join(line for _, line in lines))
    return Command(it.returncode, time.monotonic() - started, lines)


def count_figure(what: str, found: int, of: int, target: str, met: bool) -> Figure:
    """Under 20 trials cannot show that a target is met."""
    return Figure(what, f"{found} of {of}", target, met if of >= TRIALS else None)
