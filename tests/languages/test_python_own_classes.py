"""The recipe of docs/own-classes.md, followed as a user would."""

import shutil
from pathlib import Path

from command import wiremark

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples/own-classes"


def checked(folder, output, status=0):
    flags = ["--codec-path", folder, "--codec", "python/our-models"]
    outcome = wiremark(
        "check", ROOT / "examples/orders.jsonl", *flags, output=output, status=status
    )
    return outcome, outcome.cells["python/our-models"]


def test_the_example_in_the_docs_is_the_file_and_keeps_the_data(tmp_path):
    assert (EXAMPLE / "our-models.py").read_text() in (ROOT / "docs/own-classes.md").read_text()
    outcome, cell = checked(EXAMPLE, tmp_path)
    assert cell["verdict"] == cell["checks"]["own"]["verdict"] == "equivalent"
    assert "55.258000Z" in outcome.stdout


def test_a_package_with_no_project_is_imported_and_its_lost_field_is_named(tmp_path):
    (package := tmp_path / "service/models").mkdir(parents=True)
    models = (EXAMPLE / "models.py").read_text().replace("    note: str | None = None\n", "")
    (package / "__init__.py").write_text(models)
    codec = Path(shutil.copy(EXAMPLE / "our-models.py", tmp_path))
    codec.write_text(codec.read_text().replace("./models.py", "service/models"))
    _, cell = checked(codec, tmp_path / "out")
    assert cell["verdict"] == "lossy"
    assert "note" in [each["path"] for each in cell["differences"]]
