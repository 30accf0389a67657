"""lint_workers.py [--fix]: gofmt, go vet and google-java-format on the hand-written sources."""

import sys
from pathlib import Path

from wiremark.errors import BuildError
from wiremark.languages.catalog import all_codecs, languages
from wiremark.languages.go import GO_ENVIRONMENT
from wiremark.languages.java.maven import copy_jars
from wiremark.shapes import load_shape
from wiremark.system.cache import ensure, folder_for
from wiremark.system.children import run_step

_ROOT = Path(__file__).parents[1]
_JAVA_FORMAT = "com.google.googlejavaformat:google-java-format:1.28.0:all-deps"


def _sources(extension: str) -> list[Path]:
    folders = ("src", "tests", "calibration")
    return [path for folder in folders for path in (_ROOT / folder).rglob(f"*{extension}")]


def _lint_go(fix: bool) -> None:
    go = languages()["go"]
    program = go.require_toolchain().path
    gofmt = Path(run_step("go env", [program, "env", "GOROOT"]).strip(), "bin", "gofmt")
    if unformatted := run_step("gofmt", [gofmt, "-w" if fix else "-l", *_sources(".go")]):
        raise BuildError("gofmt would change these files", unformatted)
    # A worker and a codec compile only beside generated types, so they are vetted in a build.
    for codec in all_codecs():
        if codec.language == go.name:
            folder = go.build(codec, load_shape("all-types").schema).folder
            vet = [program, "vet", "-trimpath", ".", "./worker/..."]
            run_step("go vet", vet, cwd=folder, env=GO_ENVIRONMENT)


def _lint_java(fix: bool) -> None:
    jdk = languages()["java"].require_toolchain()
    jars = ensure(
        folder_for("dependencies", "google-java-format", _JAVA_FORMAT),
        lambda folder: copy_jars([_JAVA_FORMAT], jdk, folder),
    )
    (jar,) = jars.glob("lib/*-all-deps.jar")
    mode = ["--replace"] if fix else ["--dry-run", "--set-exit-if-changed"]
    java = jdk.path.resolve().with_name("java")
    run_step("google-java-format", [java, "-jar", jar, *mode, *_sources(".java")])


def main() -> None:
    fix = "--fix" in sys.argv
    try:
        _lint_go(fix)
        _lint_java(fix)
    except BuildError as error:
        sys.exit(f"{error}\n{error.log}")


if __name__ == "__main__":
    main()
