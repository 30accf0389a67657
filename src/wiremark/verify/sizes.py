"""The size of a codec's output: as it is, compressed, and in Kafka's batches."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from operator import mul
from typing import TypeAlias

import msgspec

from wiremark.results.model import Compression, Size
from wiremark.results.terms import COMPRESSIONS, NO_COMPRESSION
from wiremark.verify.kafka import KafkaPacking
from wiremark.verify.packing import Packing

BATCH_RECORDS = 100

# By the digest of some records and their packing: the weighted bytes and number of pieces.
Packed: TypeAlias = dict[tuple[bytes, Packing], tuple[float, float]]


class Sizes:
    """Weighted means of the records' sizes."""

    def __init__(self, batch: int, wire_format: str = "", known: Packed | None = None) -> None:
        """Codecs may share `known`, as most of one format write the very same bytes."""
        self._known = {} if known is None else known
        batches = sorted({1, min(batch, BATCH_RECORDS)})
        self._plain = [Packing(method, each) for each in batches for method in COMPRESSIONS]
        self._kafka = [
            KafkaPacking(method, wire_format=wire_format)
            for method in (NO_COMPRESSION, *COMPRESSIONS)
        ]
        self._weight = self._raw = 0.0
        self._bytes: dict[Packing, float] = defaultdict(float)
        self._pieces: dict[Packing, float] = defaultdict(float)

    @property
    def compressing(self) -> list[Packing]:
        """Those that take time, in the order of a sample's `compression`."""
        return [each for each in (*self._plain, *self._kafka) if each.method != NO_COMPRESSION]

    def add(self, encoded: Sequence[bytes], weights: Sequence[float]) -> None:
        if not any(weights):
            return
        self._weight += sum(weights)
        self._raw += sum(map(mul, map(len, encoded), weights))
        content = hashlib.sha256(msgspec.msgpack.encode((encoded, weights))).digest()
        for packing in (*self._plain, *self._kafka):
            if (content, packing) not in self._known:
                self._known[content, packing] = _packed(packing, encoded, weights)
            size, pieces = self._known[content, packing]
            self._bytes[packing] += size
            self._pieces[packing] += pieces

    def size(self) -> Size:
        gzip, zstd = (self._bytes[Packing(method)] / self._weight for method in ("gzip", "zstd"))
        return Size(self._raw / self._weight, gzip, zstd)

    def compression(self) -> list[Compression]:
        return [self._described(each, each.batch) for each in self._plain]

    def on_kafka(self) -> list[Compression]:
        return [self._described(e, round(self._weight / self._pieces[e])) for e in self._kafka]

    def _described(self, packing: Packing, batch: int) -> Compression:
        return Compression(packing.method, batch, self._bytes[packing] / self._weight)


def _packed(
    packing: Packing, encoded: Sequence[bytes], weights: Sequence[float]
) -> tuple[float, float]:
    compress, size, pieces = packing.compressor().compress, 0.0, 0.0
    for whole, new in packing.pieces(encoded):
        records = encoded[whole.start : whole.stop]
        # A piece's bytes are shared out among its records by length; some may have none.
        own = sum(weights[index] * (len(encoded[index]) + 1) for index in new)
        share = own / (sum(map(len, records)) + len(records))
        size += packing.size(records, compress) * share
        pieces += share
    return size, pieces
