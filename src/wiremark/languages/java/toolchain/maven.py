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
DEPENDENCY_PLUGIN = "org.apache.maven.plugins:maven-dependency-plugin:3.11.0"
_COPY = f"{DEPENDENCY_PLUGIN}:copy-dependencies"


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
    goal = [_COPY, "-DoutputDirectory=lib", "-DincludeScope=runtime"]
    (folder / ".mvn").mkdir()
    (folder / ".mvn" / "jvm.config").write_text(" ".join(SHORT_LIVED_JVM))
    _maven(f"cannot fetch {', '.join(coordinates)}", goal, jdk, folder)


def package(project: Path, reactor: Path, jdk: Installed) -> list[Path]:
    """Build a project, with the modules that it needs, and give its jar and then those it needs.
    Nothing is installed, so the user's local repository never takes it for a release."""
    goals = ["package", _COPY, "-DincludeScope=runtime", "-Dmdep.prependGroupId=true"]
    goals += ["-Dmaven.test.skip=true", "-Dmaven.javadoc.skip=true"]
    if project != reactor:
        goals += ["--also-make", "--projects", str(project.relative_to(reactor))]
    _maven("mvn package", goals, jdk, reactor)
    jars = [jar for jar in project.glob("target/*.jar") if not jar.name.startswith("original-")]
    if not jars:
        raise BuildError(f"mvn package left no jar in {project}; name a module that makes one")
    # The others have a classifier after that name, such as -sources.
    main = min(jars, key=lambda jar: len(jar.name))
    return [main, *sorted(project.glob("target/dependency/*.jar"))]


def _maven(what: str, arguments: Sequence[str], jdk: Installed, folder: Path) -> None:
    options = ["--batch-mode", "--quiet", "--update-snapshots", "-Dstyle.color=never"]
    maven = require(MAVEN)
    # Maven does not guard its local repository against a second Maven.
    with cache_lock("maven"):
        run_step(
            what,
            [maven.path, *options, *arguments],
            cwd=folder,
            env={"JAVA_HOME": str(jdk.path.parents[1])} if jdk.from_conda else None,
        )
