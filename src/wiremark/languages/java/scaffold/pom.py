"""The project's pom.xml."""

from collections.abc import Sequence
from typing import TypeAlias
from xml.etree import ElementTree

from wiremark.languages.java.toolchain.maven import DEPENDENCY_PLUGIN

JAVA_RELEASE = "17"
LIBRARIES = "target/lib"
_JUNIT = "org.junit.jupiter:junit-jupiter:5.13.4"
_PLUGINS = "org.apache.maven.plugins"
# An element's text, or its children.
_Content: TypeAlias = str | Sequence[tuple[str, "_Content"]]
_Children: TypeAlias = list[tuple[str, _Content]]


def pom(
    group: str,
    artifact: str,
    *,
    codec: Sequence[str],
    converter: Sequence[str],
    processors: Sequence[str],
    runtime_flags: Sequence[str],
) -> str:
    """`codec` and `converter` are the dependencies of each."""
    named = {each.rsplit(":", 1)[0] for each in codec}
    # Of two versions at one depth, Maven takes the first. Some codecs bring an older Jackson.
    dependencies = [
        *(
            [*_coordinates(each), ("optional", "true")]
            for each in converter
            if each.rsplit(":", 1)[0] not in named
        ),
        *map(_coordinates, codec),
        [*_coordinates(_JUNIT), ("scope", "test")],
    ]
    properties: _Children = [
        ("maven.compiler.release", JAVA_RELEASE),
        ("project.build.sourceEncoding", "UTF-8"),
    ]
    if runtime_flags:
        properties.append(("argLine", " ".join(runtime_flags)))
    content: _Children = [
        ("modelVersion", "4.0.0"),
        *_coordinates(f"{group}:{artifact}:1.0.0-SNAPSHOT"),
        ("properties", properties),
        ("dependencies", [("dependency", each) for each in dependencies]),
        ("build", [("plugins", [("plugin", each) for each in _plugins(processors)])]),
    ]
    root = _element("project", content)
    root.set("xmlns", "http://maven.apache.org/POM/4.0.0")
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, "unicode")}\n'


def _plugins(processors: Sequence[str]) -> list[_Children]:
    named = [("annotationProcessor", each) for each in processors]
    processing: _Children = [("annotationProcessors", named)] if named else [("proc", "none")]
    copying: _Children = [
        ("id", "converter-class-path"),
        ("phase", "process-classes"),
        ("goals", [("goal", "copy-dependencies")]),
        ("configuration", [("includeScope", "runtime"), ("outputDirectory", LIBRARIES)]),
    ]
    return [
        _coordinates(f"{_PLUGINS}:maven-resources-plugin:3.3.1"),
        [*_coordinates(f"{_PLUGINS}:maven-compiler-plugin:3.14.0"), ("configuration", processing)],
        _coordinates(f"{_PLUGINS}:maven-surefire-plugin:3.5.3"),
        _coordinates(f"{_PLUGINS}:maven-jar-plugin:3.4.2"),
        [*_coordinates(DEPENDENCY_PLUGIN), ("executions", [("execution", copying)])],
    ]


def _coordinates(artifact: str) -> _Children:
    tags = ["groupId", "artifactId", "version", "classifier"]
    return list(zip(tags, artifact.split(":"), strict=False))


def _element(tag: str, content: _Content) -> ElementTree.Element:
    element = ElementTree.Element(tag)
    if isinstance(content, str):
        element.text = content
    else:
        element.extend([_element(*each) for each in content])
    return element
