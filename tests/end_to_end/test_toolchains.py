"""A language whose toolchain is missing costs a run nothing but that language."""

from command import needs, wiremark

from wiremark.errors import BuildError
from wiremark.languages.catalog import languages
from wiremark.runs import choice


def test_a_plain_run_takes_what_is_at_hand_and_says_so_first(sample, tmp_path, monkeypatch):
    needs("python")
    monkeypatch.setattr("command.LANGUAGES", [*languages()])
    bare = {"PATH": str(tmp_path), "WIREMARK_CACHE": str(tmp_path / "cache")}
    flags = ["--ops=encode", "--effort=quick"]
    outcome = wiremark("run", sample, *flags, output=tmp_path / "out", env=bare)
    left_out, plan, *_ = outcome.stderr.splitlines()
    assert "no toolchain is at hand: cpp, csharp, go, java, node, rust;" in left_out
    assert plan.startswith("will measure 5 codecs (python 5) on visits: about ")
    assert {cell["language"] for cell in outcome.cells.values()} == {"python"}


def test_a_toolchain_that_cannot_be_installed_skips_its_language(monkeypatch, caplog):
    def refuse(release=None):
        raise BuildError("cannot install go from conda-forge: no route")

    monkeypatch.setattr(languages()["go"], "require_toolchain", refuse)
    kept = choice.with_toolchains(choice.chosen_codecs(["go,python"], False, None, None))
    assert {codec.language for codec in kept} == {"python"}
    assert caplog.messages == ["skipping go: cannot install go from conda-forge: no route"]
