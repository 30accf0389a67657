import pytest
from command import write_lines


@pytest.fixture(scope="session")
def sample(tmp_path_factory):
    """The records that the codecs in tests/codecs are written for."""
    records = [
        {
            "id": n,
            "note": f"private-{n}",
            "lines": [{"price": 0.5}, {"price": n / 3}],
            "visits": {f"2026-01-{n + 1:02}": n, f"2026-02-{n + 1:02}": 1},
            **([{"tags": []}, {"tags": ["a"]}, {}][n % 3]),
        }
        for n in range(20)
    ]
    return write_lines(tmp_path_factory.mktemp("sample") / "visits.jsonl", records)
