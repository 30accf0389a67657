"""pyperf."""

import json
import os
import shutil
import sys
from statistics import fmean

from calibration.harnesses import REFERENCES, Harness


class Pyperf(Harness):
    name = "pyperf"
    codecs = ("json", "msgpack", "protobuf")

    def prepare(self) -> None:
        shutil.copy(REFERENCES / "reference.py", self.folder)

    def time(self, operation: str) -> float:
        result = self.folder / "result.json"
        result.unlink(missing_ok=True)
        self.run(
            *(sys.executable, "reference.py", "--processes=1", "--values=8", "--copy-env"),
            f"--output={result}",
            OPERATION=operation,
            PYTHONPATH=os.pathsep.join(map(str, [self.build.dependencies, self.folder / "worker"])),
        )
        runs = json.loads(result.read_text())["benchmarks"][0]["runs"]
        return 1e9 * fmean(value for run in runs for value in run.get("values", []))


HARNESS = Pyperf
