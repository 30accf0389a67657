"""A dataset as the files that workers load and are checked against."""

import hashlib
import json
import random
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from wiremark.measure.floor import record_writer, sized
from wiremark.schema.dataset import Dataset
from wiremark.schema.jsonschema_writer import to_jsonschema
from wiremark.schema.model import LAST, ROOT, Record
from wiremark.schema.numbering import with_last

# What one worker holds at a time, unless a single record is larger.
BATCH_BYTES = 8 * 2**20


@dataclass
class Batch:
    """Records in the floor encoding, and the marked form that they must come back in."""

    records: Path
    # By the struct that is read: ROOT, and LAST for a peek.
    expected: dict[str, Path]
    indices: list[int] = field(default_factory=list)
    size: int = 0

    def add(self, index: int, record: bytes, expected: dict[str, bytes]) -> None:
        marked = [(self.expected[root], frame) for root, frame in expected.items()]
        for path, frame in [(self.records, record), *marked]:
            with path.open("ab") as file:
                file.write(sized(frame))
        self.indices.append(index)
        self.size += len(record)

    def has_room_for(self, size: int) -> bool:
        return not self.indices or self.size + size <= BATCH_BYTES


@dataclass(frozen=True)
class Workload:
    dataset: Dataset
    folder: Path
    # Every record, for verification.
    batches: list[Batch]
    # Every record too, or a seeded subset if they fill more than one batch.
    timed: Batch

    def digest(self) -> str:
        digest = hashlib.sha256(json.dumps(to_jsonschema(self.dataset.schema)).encode())
        for batch in self.batches:
            digest.update(batch.records.read_bytes())
        return digest.hexdigest()[:16]


def prepare(dataset: Dataset, folder: Path, seed: int, *, peeks: bool = False) -> Workload:
    def new_batch(name: object) -> Batch:
        expected = {root: folder / f"expected-{name}-{n}" for n, root in enumerate(markers)}
        return Batch(folder / f"records-{name}", expected)

    def marked(record: Record) -> dict[str, bytes]:
        return {root: mark(record) for root, mark in markers.items()}

    folder.mkdir()
    schema, roots = with_last(dataset.schema), [ROOT, LAST] if peeks else [ROOT]
    markers = {root: record_writer(schema, root, marked=True) for root in roots}
    plain = record_writer(schema, marked=False)
    batches, sizes = [new_batch(0)], []
    for index, record in enumerate(dataset.records):
        encoded = plain(record)
        if not batches[-1].has_room_for(len(encoded)):
            batches.append(new_batch(len(batches)))
        batches[-1].add(index, encoded, marked(record))
        sizes.append(len(encoded))
    if len(batches) == 1:
        return Workload(dataset, folder, batches, batches[0])
    timed = new_batch("timed")
    for index in random.Random(seed).sample(range(len(sizes)), len(sizes)):
        # Stopping at the first that does not fit keeps large records as likely as small ones.
        if not timed.has_room_for(sizes[index]):
            break
        record = dataset.records[index]
        timed.add(index, plain(record), marked(record))
    return Workload(dataset, folder, batches, timed)


def read_frames(path: Path) -> list[bytes]:
    frames = []
    with path.open("rb") as file:
        while size := file.read(4):
            frames.append(file.read(int.from_bytes(size, "little")))
    return frames


def write_frames(path: Path, frames: Iterable[bytes]) -> None:
    path.write_bytes(b"".join(map(sized, frames)))
