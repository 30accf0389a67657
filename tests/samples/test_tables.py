import pytest

from wiremark.schema.model import Optional, Scalar

CLEAN = 'id,name,price\n1,"Ng, Ana",2.5\n2,Bo,\n'
RECORDS = [{"id": 1, "name": "Ng, Ana", "price": 2.5}, {"id": 2, "name": "Bo"}]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "\n" + CLEAN.replace("\n", "\n\n,,\n"),
        CLEAN.replace("\n", ",,\n"),
        "Prices\n" + CLEAN,
        "Prices,,\n,,\n" + CLEAN,
        "Exported,today\n\n" + CLEAN,
        "id;name;price\n1;Ng, Ana;2,5\n2;Bo;\n",
        "sep=|\nid|name|price\n1|Ng, Ana|2.5\n2|Bo|",
        "id\tname\tprice\n1\tNg, Ana\t2.5\n2\tBo\t\n",
        'id, name, price\n1, "Ng, Ana", 2.5\n2, Bo, \n',
    ],
)
def test_each_layout_gives_the_clean_result(load, text):
    dataset = load(text, "a.CSV")
    assert list(dataset.records) == RECORDS
    assert dataset.schema == load(CLEAN, "a.csv").schema


@pytest.mark.parametrize(
    ("cells", "kind", "values"),
    [
        (["1", "-2"], Scalar.I32, [1, -2]),
        (["1", "2147483648"], Scalar.I64, [1, 2**31]),
        (["1", "18446744073709551615"], Scalar.U64, [1, 2**64 - 1]),
        (["1", ".5", "1e-05", "2e3"], Scalar.F64, [1.0, 0.5, 1e-5, 2000.0]),
        (["-0", "1"], Scalar.F64, [-0.0, 1.0]),
        (["1,5", "1,250"], Scalar.F64, [1.5, 1.25]),
        (["true", "FALSE"], Scalar.BOOL, [True, False]),
    ],
)
def test_a_column_is_typed_by_all_its_cells(load, cells, kind, values):
    dataset = load("a;b\n" + "".join(f"{cell};x\n" for cell in cells), "a.csv")
    assert dataset.schema.root.fields[0].type == kind
    assert repr([record["a"] for record in dataset.records]) == repr(values)


@pytest.mark.parametrize(
    "cells",
    [
        *([odd, "1"] for odd in ["007", "0E8", "1E8", "+1", " 1", "9" * 30, "NA", "1_0", "٣"]),
        ["1,250", "1"],
        ["1" + " " * 100_000 + "x", "1"],
        ["1.5", "1e+999"],
        ["1.5", "9007199254740993"],
        ["-1", "18446744073709551615"],
        ["true", "1"],
    ],
)
def test_a_column_stays_text_where_a_number_would_lose_something(load, cells):
    dataset = load("a;b\n" + "".join(f"{cell};x\n" for cell in cells), "a.csv")
    assert [record["a"] for record in dataset.records] == cells


def test_decisions_are_noted_without_quoting_cells(load):
    rows = "".join(f"{n},00{n},\n" for n in range(9))
    dataset = load(f"Secret title\ncount,code,spare\n{rows}Total,009,\n", "a.csv")
    assert [note.path for note in dataset.notes] == ["$", "count", "code", "spare"]
    assert dataset.schema.root.fields[2].type == Optional(Scalar.STRING)
    assert not any(word in repr(dataset.notes) for word in ("Secret", "Total", "009"))


def test_a_cell_late_in_a_long_file_decides_the_type(load):
    dataset = load("n,m\n" + "1234567,1\n" * 30_000 + "007,1\n", "a.csv")
    assert dataset.records[0] == {"n": "1234567", "m": 1}


def test_tsv_that_does_not_quote_keeps_its_quotes(load):
    assert load('a\tb\n"Hi" there\t1\n', "a.tsv").records[0] == {"a": '"Hi" there', "b": 1}


def test_a_data_frames_index_column_has_the_empty_key(load):
    assert load(",a\n0,x\n", "a.csv").records[0] == {"": 0, "a": "x"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a,b,a\n1,2,3\n", "line 1: duplicate column name 'a'"),
        ("a,,c\n1,2,3\n", "line 1: column 2 of the header has no name"),
        ('a,b\n"x\ny",2\n3\n', "line 4: the row has 1 cell but the header on line 1 names 2"),
        ("a,b\n1,2\n1,5,2\n", "line 3: the row has 3 cells"),
        ("a,b\n1,5,2\n2,5,3\n", "line 2: the row has 3 cells"),
        ('a,b\n1,2\n3,"open\n4,5\n', "line 3: a quoted cell is not closed"),
        ("1,2.5\n3,4.5\n", "line 1: the header holds only numbers"),
        ("a,b\n1,2\na,b\n3,4\n", "line 3: the header is repeated"),
        pytest.param("a," * 2001 + "b\n", "more than 2,000 fields", id="wide"),
    ],
)
def test_a_doubtful_table_is_refused_with_its_line(refusal, text, cause):
    assert cause in refusal(text, "a.csv")
