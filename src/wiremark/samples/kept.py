"""The records that are checked and timed: a seeded subset, held as text until one is asked for."""

import random
import tempfile
import threading
import weakref
from collections.abc import Callable, Iterator, Sequence
from typing import overload

from wiremark.errors import InputError
from wiremark.schema.limits import MAX_KEPT_RECORDS
from wiremark.schema.model import Record

_MEMORY_BYTES = 32 << 20


class Reservoir:
    """Gives every record of a stream of unknown length the same chance to be kept."""

    def __init__(self, seed: int) -> None:
        self.offered = 0
        self._random = random.Random(seed).random
        # The offset and length in the spool of each kept record.
        self._spans: list[tuple[int, int]] = []
        self._spool = tempfile.SpooledTemporaryFile(_MEMORY_BYTES)  # noqa: SIM115
        self._lock = threading.Lock()
        weakref.finalize(self, self._spool.close)

    def offer(self) -> int | None:
        """Counts a record. If it is to be kept, returns the slot to `store` it in."""
        self.offered += 1
        if self.offered <= MAX_KEPT_RECORDS:
            return self.offered - 1
        slot = int(self._random() * self.offered)
        return slot if slot < MAX_KEPT_RECORDS else None

    def store(self, slot: int, data: bytes) -> None:
        self._spans[slot : slot + 1] = [(self._spool.tell(), len(data))]
        try:
            self._spool.write(data)
        except OSError as error:
            folder = tempfile.gettempdir()
            raise InputError(f"cannot keep the records in {folder}: {error.strerror}") from None

    def mean_bytes(self) -> float:
        return sum(length for _, length in self._spans) / len(self._spans)

    def records(self, parse: Callable[[bytes], Record]) -> Sequence[Record]:
        """What was kept, in the order it came."""
        spans = sorted(self._spans)

        def load(index: int) -> Record:
            offset, length = spans[index]
            with self._lock:
                self._spool.seek(offset)
                return parse(self._spool.read(length))

        return _LazyRecords(len(spans), load)


class _LazyRecords(Sequence[Record]):
    def __init__(self, length: int, load: Callable[[int], Record]) -> None:
        self._indices = range(length)
        self._load = load

    def __len__(self) -> int:
        return len(self._indices)

    def __iter__(self) -> Iterator[Record]:
        return map(self._load, self._indices)

    @overload
    def __getitem__(self, index: int) -> Record: ...
    @overload
    def __getitem__(self, index: slice) -> list[Record]: ...
    def __getitem__(self, index: int | slice) -> Record | list[Record]:
        if isinstance(index, slice):
            return [self._load(each) for each in self._indices[index]]
        return self._load(self._indices[index])
