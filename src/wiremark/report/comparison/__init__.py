"""What changed between two runs, and whether that fails a gate. See docs/compare.md."""

from wiremark.report.comparison.as_json import as_json
from wiremark.report.comparison.as_markdown import as_markdown
from wiremark.report.comparison.as_table import as_table, as_text
from wiremark.report.comparison.gate import compare
from wiremark.report.comparison.model import Change, Comparison
from wiremark.report.comparison.thresholds import Override, Thresholds, parse_percent

__all__ = [
    "Change",
    "Comparison",
    "Override",
    "Thresholds",
    "as_json",
    "as_markdown",
    "as_table",
    "as_text",
    "compare",
    "parse_percent",
]
