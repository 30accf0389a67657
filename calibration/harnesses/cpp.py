"""Google Benchmark."""

import json
import shutil
from pathlib import Path

from calibration.harnesses import REFERENCES, Harness
from wiremark.languages.cpp.emit.entry import LOOPS_INCLUDE
from wiremark.languages.cpp.toolchain.compiler import program_command
from wiremark.languages.glibc import STEADY_MALLOC
from wiremark.system.tools import require_libraries

_BENCHMARK = "benchmark=1.9.5"
# The worker's own main, clock and allocator.
_LEFT_OUT = ("worker.o", "timing.o", "allocation.o")


class GoogleBenchmark(Harness):
    name = "Google Benchmark"
    codecs = ("msgpack", "protobuf", "simdjson")

    def prepare(self) -> None:
        prefix = require_libraries((_BENCHMARK,))
        shutil.copy(REFERENCES / "reference.cpp", self.folder)
        main = (self.folder / "main.cpp").read_text("utf-8")
        (self.folder / "adapter.h").write_text(main.partition(LOOPS_INCLUDE)[0], "utf-8")
        command = program_command(self.build, "reference.cpp")
        self.run(
            *(word for word in command if Path(word).name not in _LEFT_OUT),
            *("-isystem", prefix / "include", f"-L{prefix / 'lib'}", "-lbenchmark"),
            *(f"-Wl,-rpath,{prefix / 'lib'}", "-o", "reference"),
        )

    def time(self, operation: str) -> float:
        result = self.folder / "result.json"
        self.run(
            *("env", *STEADY_MALLOC),
            self.folder / "reference",
            f"--benchmark_filter=^{operation}/",
            "--benchmark_min_warmup_time=0.1",
            "--benchmark_min_time=0.5s",
            f"--benchmark_out={result}",
        )
        (run,) = json.loads(result.read_text())["benchmarks"]
        return float(run["real_time"])


HARNESS = GoogleBenchmark
