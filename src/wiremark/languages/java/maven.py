"""Fetching jars through Maven, so that the user's mirrors and proxies apply."""

from collections.abc import Sequence
from pathlib import Path
from xml.etree import ElementTree

from wiremark.errors import BuildError
from wiremark.system.cache import cache_lock
from wiremark.system.children import run_step
from wiremark.system.tools import Installed, Tool, require

MAVEN = Tool("mvn", "--version", (3, 6, 3), ("maven=3.9", "openjdk=21"))
# A tool that runs for seconds is quickest without the optimising compiler.
SHORT_LIVED_JVM = ("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC")
_COPY = "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:copy-dependencies"


def copy_jars(coordinates: Sequence[str], jdk: Installed, folder: Path) -> None:
    """Put `group:artifact:version[:classifier]` artifacts and what they need in `folder`/lib."""
    project = ElementTree.Element("project")
    own = {"modelVersion": "4.0.0", "groupId": "wiremark", "artifactId": "codec", "version": "1"}
    for tag, value in own.items():
        ElementTree.SubElement(project, tag).text = value
    dependencies = ElementTree.SubElement(project, "dependencies")
    for coordinate in coordinates:
        parts = coordinate.split(":")
        if len(parts) not in (3, 4):
            raise BuildError(f"the dependency {coordinate} is not group:artifact:version")
        dependency = ElementTree.SubElement(dependencies, "dependency")
        for tag, value in zip(
            ["groupId", "artifactId", "version", "classifier"], parts, strict=False
        ):
            ElementTree.SubElement(dependency, tag).text = value
    ElementTree.ElementTree(project).write(folder / "pom.xml")
    options = ["--batch-mode", "--quiet", "--update-snapshots", "-Dstyle.color=never"]
    goal = [_COPY, "-DoutputDirectory=lib", "-DincludeScope=runtime"]
    (folder / ".mvn").mkdir()
    (folder / ".mvn" / "jvm.config").write_text(" ".join(SHORT_LIVED_JVM))
    maven = require(MAVEN)
    # Maven does not guard its local repository against a second Maven.
    with cache_lock("maven"):
        run_step(
            f"cannot fetch {', '.join(coordinates)}",
            [maven.path, *options, *goal],
            cwd=folder,
            env={"JAVA_HOME": str(jdk.path.parents[1])} if jdk.from_conda else None,
        )
