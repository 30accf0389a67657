"""criterion."""

import json
import shutil

from calibration.harnesses import REFERENCES, Harness
from wiremark.languages.glibc import STEADY_MALLOC
from wiremark.languages.rust.toolchain import cargo

_CRITERION = 'criterion = { version = "=0.8.2", default-features = false }'
_RESULT = "pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;"


class Criterion(Harness):
    name = "criterion"
    codecs = ("serde-json", "rmp-serde", "prost")

    def prepare(self) -> None:
        shutil.copy(REFERENCES / "reference.rs", self.folder)
        # Without the worker's library, the program has the system's allocator with no count.
        manifest, main = self.folder / "Cargo.toml", self.folder / "main.rs"
        lines = manifest.read_text("utf-8").splitlines()
        swapped = (_CRITERION if line.startswith("wiremark =") else line for line in lines)
        manifest.write_text("\n".join(swapped), "utf-8")
        modules = main.read_text("utf-8").partition("fn main()")[0]
        modules = modules.replace("pub use wiremark::Result;", _RESULT)
        main.write_text(f"{modules}mod reference;\nuse reference::main;\n", "utf-8")
        header = self.build.codec.header
        self.program = cargo.build(self.name, self.folder, self.build.toolchain, header)

    def time(self, operation: str) -> float:
        results = self.folder / "criterion"
        # It would compare with the last run.
        shutil.rmtree(results, ignore_errors=True)
        settings = [*STEADY_MALLOC, *self.build.codec.header.runtime_flags]
        self.run("env", *settings, self.program, OPERATION=operation, CRITERION_HOME=str(results))
        estimates = json.loads((results / "codec" / operation / "new/estimates.json").read_text())
        return float(estimates["mean"]["point_estimate"])


HARNESS = Criterion
