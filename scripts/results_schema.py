"""Writes docs/results.schema.json from the results model."""

from pathlib import Path

from wiremark.results.json_schema import results_schema

if __name__ == "__main__":
    file = Path(__file__).parents[1] / "docs" / "results.schema.json"
    file.write_text(results_schema(), encoding="utf-8")
