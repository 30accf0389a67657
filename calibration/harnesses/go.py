"""`go test -bench`."""

import re
import shutil

from calibration.harnesses import REFERENCES, Harness
from wiremark.languages.go import GO_ENVIRONMENT


class GoTest(Harness):
    name = "`go test -bench`"
    codecs = ("encoding-json", "msgp", "protobuf")

    def prepare(self) -> None:
        shutil.copy(REFERENCES / "reference_test.go", self.folder)
        compiling = ["test", "-c", "-vet=off", "-trimpath", "-o", "bin/reference"]
        self.run(self.build.toolchain.path, *compiling, **GO_ENVIRONMENT)

    def time(self, operation: str) -> float:
        printed = self.run(self.folder / "bin/reference", f"-test.bench={operation.capitalize()}")
        (ns,) = re.findall(r"([\d.]+) ns/op", printed)
        return float(ns)


HARNESS = GoTest
