"""What compressing a codec's output saves, and what it costs."""

import zlib
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from time import perf_counter_ns

import zstandard

from wiremark.results.model import Compression, Size

BATCH_RECORDS = 100
_GZIP_LEVEL, _GZIP_FRAMING, _ZSTD_LEVEL = 6, 31, 3
_TIMED_BYTES = 64 * 2**10
_TIMED_NS = 2_000_000

_Transform = Callable[[bytes], bytes]


def _methods() -> dict[str, tuple[_Transform, _Transform]]:
    """Each at its usual default level. zstd's contexts serve one thread, so they are made anew."""
    return {
        "gzip": (
            partial(zlib.compress, level=_GZIP_LEVEL, wbits=_GZIP_FRAMING),
            partial(zlib.decompress, wbits=_GZIP_FRAMING),
        ),
        "zstd": (
            zstandard.ZstdCompressor(level=_ZSTD_LEVEL).compress,
            zstandard.ZstdDecompressor().decompress,
        ),
    }


def _batched(records: Sequence[bytes], size: int) -> list[bytes]:
    """Whole batches only, and no record twice: a repeat would compress to almost nothing."""
    return [b"".join(records[at : at + size]) for at in range(0, len(records) - size + 1, size)]


class Sizes:
    def __init__(self) -> None:
        self._raw = 0
        self._batch = 0
        self._bytes: Counter[tuple[str, int]] = Counter()
        self._records: Counter[tuple[str, int]] = Counter()

    def add(self, encoded: Sequence[bytes]) -> None:
        self._raw += sum(map(len, encoded))
        self._batch = self._batch or min(BATCH_RECORDS, len(encoded))
        for batch in sorted({1, self._batch}):
            pieces = _batched(encoded, batch)
            for method, (compress, _) in _methods().items():
                self._bytes[method, batch] += sum(len(compress(piece)) for piece in pieces)
                self._records[method, batch] += len(pieces) * batch

    def _mean(self, method: str, batch: int) -> float:
        return self._bytes[method, batch] / self._records[method, batch]

    def size(self) -> Size:
        raw = self._raw / self._records["gzip", 1]
        return Size(raw, self._mean("gzip", 1), self._mean("zstd", 1))

    def compression(self) -> list[Compression]:
        return [Compression(*key, self._mean(*key)) for key in self._bytes]


def time_compression(encoded: Sequence[bytes], of: Compression) -> tuple[float, float] | None:
    """Nanoseconds a record to compress and to expand, on an even spread of the records."""
    if not (pieces := _batched(encoded, of.batch)):
        return None
    total = sum(map(len, pieces))
    pieces = pieces[:: max(1, total // _TIMED_BYTES)]
    # The spread is a sample: scale its time by how its size compares with the whole.
    scale = (total / (len(encoded) // of.batch) + 1) / (sum(map(len, pieces)) / len(pieces) + 1)
    compress, expand = _methods()[of.method]
    packed = [compress(piece) for piece in pieces]
    expand(packed[0])
    per_record = scale / of.batch
    return _time(compress, pieces) * per_record, _time(expand, packed) * per_record


def _time(transform: _Transform, pieces: Sequence[bytes]) -> float:
    calls, start = 0, perf_counter_ns()
    while (elapsed := perf_counter_ns() - start) < _TIMED_NS or not calls:
        for piece in pieces:
            transform(piece)
        calls += len(pieces)
    return elapsed / calls
