"""JMH."""

import json
import os

from calibration.harnesses import REFERENCES, Harness
from wiremark.languages.catalog import languages
from wiremark.languages.java.toolchain.maven import copy_jars
from wiremark.system.cache import ensure, folder_for

_JMH_JARS = [f"org.openjdk.jmh:jmh-{part}:1.37" for part in ("core", "generator-annprocess")]


class Jmh(Harness):
    name = "JMH"
    codecs = ("jackson", "kryo", "protobuf")

    def prepare(self) -> None:
        jdk = self.build.toolchain
        jmh = ensure(
            folder_for("dependencies", "jmh", _JMH_JARS), lambda to: copy_jars(_JMH_JARS, jdk, to)
        )
        jars = [*jmh.glob("lib/*.jar"), *self.build.dependencies.glob("lib/*.jar")]
        self.class_path = os.pathsep.join(map(str, [self.folder / "classes", *jars]))
        paths = ["-cp", self.class_path, "-processorpath", self.class_path]
        self.run(jdk.path, *paths, "-d", "classes", REFERENCES / "Reference.java")

    def time(self, operation: str) -> float:
        launch = languages()["java"].launch(self.build, self.record.stat().st_size)
        heap = [flag for flag in launch.flags if flag.startswith(("-Xm", "-XX:+AlwaysPreTouch"))]
        main = [launch.command[0], "-cp", self.class_path, "org.openjdk.jmh.Main"]
        plan = ["-f", 1, "-wi", 3, "-w", "1s", "-i", 1, "-r", "1s", "-bm", "avgt", "-tu", "ns"]
        output = ["-foe", "true", "-rf", "json", "-rff", "result.json"]
        self.run(*main, f"Reference.{operation}", *plan, *output, "-jvmArgs", " ".join(heap))
        (result,) = json.loads((self.folder / "result.json").read_text())
        return float(result["primaryMetric"]["score"])


HARNESS = Jmh
