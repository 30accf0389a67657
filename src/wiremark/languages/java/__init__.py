"""Java: Maven fetches a codec's jars once, and javac builds each schema."""

import os
import re
from pathlib import Path

from wiremark.data.model import Schema
from wiremark.languages.codec import Codec
from wiremark.languages.java.emit.floor import floor_class
from wiremark.languages.java.emit.graphs import JavaGraphs
from wiremark.languages.java.emit.listing import listing
from wiremark.languages.java.emit.plain import JavaTypes
from wiremark.languages.java.emit.settings import TypeSettings
from wiremark.languages.java.emit.support import support_class
from wiremark.languages.java.toolchain.local import AHEAD, JavaCheckouts, add_checkouts
from wiremark.languages.java.toolchain.maven import MAVEN, SHORT_LIVED_JVM, copy_jars
from wiremark.languages.language import Build, Language, Launch, Role, generators, type_settings
from wiremark.system.children import run_step
from wiremark.system.tools import Installed, Tool

_JDK = Tool("javac", "-version", (17,), ("openjdk=21",), conda_bin="lib/jvm/bin")
_MEGABYTE = 2**20
_BASE_HEAP = 256 * _MEGABYTE
# Records as objects, their encodings and a decoded copy of them all, with room to collect in.
_HEAP_PER_DATA_BYTE = 60
_HARNESS_FLAGS = [
    # The JVM's own messages would otherwise land among the replies.
    "-Xlog:disable",
    "-Xlog:all=warning:stderr",
    "-XX:+DisplayVMOutputToStderr",
    # The compiler must treat a result as used, at no cost in the loop; JMH does the same.
    "-XX:+UnlockExperimentalVMOptions",
    "-XX:CompileCommand=quiet",
    "-XX:CompileCommand=blackhole,wiremark.Passes::consume",
    # For the compiler threads' CPU time.
    "--add-exports=java.management/sun.management=ALL-UNNAMED",
]


class Java(Language):
    name = "java"
    extension = ".java"
    toolchain = (_JDK, MAVEN)
    checkout_rules = JavaCheckouts()
    least_warm_seconds = 0.3
    share_of_slices = 1 / 3
    start_seconds = 1.8

    def plain_types(self, schema: Schema, json_codec: Codec) -> str:
        return listing(schema, json_codec.header)

    def sources(self, schema: Schema, codec: Codec) -> dict[str, str]:
        types = JavaTypes(schema, codec.header)
        base = codec.base_source and re.sub(r"\bAdapter\b", "Base", codec.base_source)
        return {
            self.copy_name(codec, "codec"): codec.source,
            **({self.copy_name(codec, "base"): base} if base else {}),
            "plain/Floor.java": floor_class(types),
            "plain/Plain.java": support_class(types),
            **types.files(),
        }

    def copy_name(self, codec: Codec, role: Role) -> str:
        # javac allows no class in a file of these names.
        return re.sub(r"/(module|package)-info\.", r"/\1_info.", super().copy_name(codec, role))

    def graph_probes(self) -> JavaGraphs:
        return JavaGraphs(self)

    def fetch(self, codec: Codec, toolchain: Installed, folder: Path) -> None:
        # Any JDK can download, and the machine's own trusts the user's proxy.
        downloader = self.find_toolchain() or toolchain
        if codec.registry_dependencies:
            copy_jars(codec.registry_dependencies, downloader, folder)
        if codec.copies:
            add_checkouts(codec, toolchain, folder)
        if codec.header.generators:
            # Apart, so that nothing which a generator needs is on the worker's class path.
            (folder / "generators").mkdir()
            copy_jars(generators(codec), downloader, folder / "generators")

    def generator_command(self, build: Build, program: str) -> list[str | Path]:
        jars = sorted(build.dependencies.glob("generators/lib/*.jar"))
        if program != "java" or not jars:
            return [program]
        java = build.toolchain.path.resolve().with_name("java")
        return [java, *SHORT_LIVED_JVM, "-Xss16m", "-cp", os.pathsep.join(map(str, jars))]

    def compile(self, build: Build) -> None:
        sources = sorted(path.relative_to(build.folder) for path in build.folder.rglob("*.java"))
        (build.folder / "sources.txt").write_text("\n".join(map(str, sources)))
        quick = [f"-J{flag}" for flag in (*SHORT_LIVED_JVM, "-Xss16m")]
        options = ["-encoding", "UTF-8", "-nowarn", "-d", "classes", "-cp", _class_path(build)]
        options += [f"@{path.name}" for path in build.folder.glob("*.options")]
        # Since JDK 23, javac does not look for processors on the class path by itself.
        if processors := type_settings(build.codec.header, TypeSettings).processors:
            options += ["-processor", ",".join(processors)]
        run_step(
            "javac", [build.toolchain.path, *quick, *options, "@sources.txt"], cwd=build.folder
        )

    def launch(self, build: Build, data_bytes: int) -> Launch:
        # A heap that grows while it is timed makes speed fall back long after warm-up.
        heap = (_BASE_HEAP + _HEAP_PER_DATA_BYTE * data_bytes) // _MEGABYTE
        flags = [f"-Xms{heap}m", f"-Xmx{heap}m", "-XX:+AlwaysPreTouch", *_HARNESS_FLAGS]
        flags += build.codec.header.runtime_flags
        java = str(build.toolchain.path.resolve().with_name("java"))
        return Launch([java, *flags, "-cp", _class_path(build), "wiremark.Worker"], flags)


def _class_path(build: Build) -> str:
    jars = [
        jar for name in (AHEAD, "lib") for jar in sorted(build.dependencies.glob(f"{name}/*.jar"))
    ]
    entries = [build.folder / "classes", *jars]
    return os.pathsep.join(map(str, entries))


LANGUAGE = Java(Path(__file__).parent)
