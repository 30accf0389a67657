"""gofmt and go vet."""

from scripts.lint import sources
from wiremark.data.shapes import load_shape
from wiremark.errors import BuildError
from wiremark.languages.catalog import all_codecs, languages
from wiremark.languages.go import GO_ENVIRONMENT
from wiremark.languages.go.toolchain.formatter import gofmt
from wiremark.system.children import run_step


def lint(fix: bool) -> None:
    go = languages()["go"]
    toolchain = go.require_toolchain()
    if unformatted := gofmt(toolchain, "-w" if fix else "-l", *sources(".go")):
        raise BuildError("gofmt would change these files", unformatted)
    # A worker and a codec compile only beside generated types, so they are vetted in a build.
    # Building the generators of the rest takes minutes, so gofmt alone checks those.
    for codec in all_codecs():
        if codec.language == go.name and codec.header.core:
            folder = go.build(codec, load_shape("all-types").schema).folder
            vet = [toolchain.path, "vet", "-trimpath", ".", "./worker/..."]
            run_step("go vet", vet, cwd=folder, env=GO_ENVIRONMENT)
