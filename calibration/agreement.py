"""wiremark's times beside those of each language's usual harness, on the same builds."""

import json
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import geometric_mean

from calibration.harnesses import harness_for
from calibration.trial import ORDERS_FILE, Figure, first_record, say, shipped, trial
from wiremark.data.dataset import Dataset
from wiremark.data.read import load_sample
from wiremark.data.shapes import load_shape
from wiremark.languages.catalog import languages
from wiremark.results.operations import PLAIN_PAIR

_ORDERS_IN_THE_LARGE_RECORD = 100
_ALLOWED = 0.15
# The two cannot share slices, so the machine's changes of speed must average out over rounds.
_ROUNDS = 6


def with_its_own_harness(language: str, folder: Path) -> Iterator[Figure]:
    datasets = {"small": load_shape("color-group"), "large": _large_record(folder)}
    for size, dataset in datasets.items():
        ratios = _ratios(language, dataset, folder / f"{language}-{size}")
        drift = geometric_mean(ratios.values())
        for (codec, operation), ratio in ratios.items():
            say(f"{codec} {operation}, {size}: {ratio:.3f} of the other's time")
        worst = max(abs(ratio / drift - 1) for ratio in ratios.values())
        yield Figure(
            f"agreement with {harness_for(language).name}, {size} record",
            f"worst of {len(ratios)} times {worst:.1%}; common factor {drift:.2f}",
            f"within {_ALLOWED:.0%}",
            worst <= _ALLOWED,
        )


def _large_record(folder: Path) -> Dataset:
    lines = ORDERS_FILE.read_text(encoding="utf-8").splitlines()[:_ORDERS_IN_THE_LARGE_RECORD]
    sample = folder / "large.json"
    sample.write_text(json.dumps({"orders": [json.loads(line) for line in lines]}))
    return load_sample([str(sample)], basic=True)


def _ratios(language: str, dataset: Dataset, folder: Path) -> dict[tuple[str, str], float]:
    """wiremark's time over the other's. They take turns, a process each, to share the drift."""
    folder.mkdir()
    record = folder / "record"
    record.write_bytes(first_record(dataset))
    codecs = [shipped(f"{language}/{name}") for name in harness_for(language).codecs]
    others = {
        codec.id: harness_for(language)(
            languages()[language].build(codec, dataset.schema), record, folder / codec.name
        )
        for codec in codecs
    }
    ratios: dict[tuple[str, str], list[float]] = defaultdict(list)
    for _ in range(_ROUNDS):
        for cell in trial(dataset, codecs, "normal", rounds=1).cells:
            for name in PLAIN_PAIR:
                ratios[cell.codec, name].append(cell.ops[name].ns / others[cell.codec].time(name))
    return {key: geometric_mean(each) for key, each in ratios.items()}
