"""A plain Stopwatch loop, as BenchmarkDotNet would need NuGet."""

import shutil
from dataclasses import replace

from calibration.harnesses import REFERENCES, Harness
from wiremark.languages.csharp import LANGUAGE


class StopwatchLoop(Harness):
    name = "a Stopwatch loop"
    codecs = ("system-text-json", "system-text-json+sourcegen", "datacontract-binary")

    def prepare(self) -> None:
        # Its Main takes the place of the worker's, so it has the same build and runtime settings.
        (self.folder / "worker/Worker.cs").unlink()
        shutil.copy(REFERENCES / "Reference.cs", self.folder)
        self.build = replace(self.build, folder=self.folder)
        LANGUAGE.compile(self.build)

    def time(self, operation: str) -> float:
        launch = LANGUAGE.launch(self.build, self.record.stat().st_size)
        return float(self.run("env", *launch.command, operation))


HARNESS = StopwatchLoop
