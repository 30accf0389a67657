"""mitata."""

import shutil

from calibration.harnesses import REFERENCES, Harness
from wiremark.languages.catalog import languages
from wiremark.languages.node.toolchain.npm import cached_package


class Mitata(Harness):
    name = "mitata"
    codecs = ("json", "msgpackr", "protobufjs")

    def prepare(self) -> None:
        self.mitata = cached_package("mitata@1.0.34", self.build.toolchain) / "src" / "main.mjs"
        shutil.copy(REFERENCES / "reference.js", self.folder)

    def time(self, operation: str) -> float:
        flags = languages()["node"].launch(self.build, self.record.stat().st_size).flags
        script = ["reference.js", self.mitata.as_uri(), operation]
        return float(self.run(self.build.toolchain.path, *flags, *script))


HARNESS = Mitata
