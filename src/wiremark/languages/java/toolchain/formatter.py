"""google-java-format."""

from collections.abc import Sequence

from wiremark.languages.java.toolchain.maven import SHORT_LIVED_JVM, copy_jars
from wiremark.system.cache import ensure, folder_for
from wiremark.system.children import run_step
from wiremark.system.tools import Installed

_JAVA_FORMAT = "com.google.googlejavaformat:google-java-format:1.28.0:all-deps"


def run_formatter(jdk: Installed, arguments: Sequence[object]) -> None:
    jars = ensure(
        folder_for("dependencies", "google-java-format", _JAVA_FORMAT),
        lambda folder: copy_jars([_JAVA_FORMAT], jdk, folder),
    )
    (jar,) = jars.glob("lib/*-all-deps.jar")
    java = jdk.path.resolve().with_name("java")
    run_step("google-java-format", [java, *SHORT_LIVED_JVM, "-jar", jar, *arguments])
