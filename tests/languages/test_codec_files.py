import pytest

from wiremark.errors import InputError
from wiremark.languages.catalog import all_codecs, choose


def ids(paths=(), languages=(), patterns=(), every=False):
    chosen = choose(all_codecs(paths), language_names=languages, patterns=patterns, every=every)
    return [codec.id for codec in chosen]


def test_choosing_always_adds_the_floor():
    assert ids(patterns=["GO/msg*"]) == ["go/floor", "go/msgp"]
    assert "go/encoding-xml" not in ids(languages=["go"])
    assert "go/encoding-xml" in ids(languages=["go"], every=True)


def test_a_users_file_joins_the_core_set_however_it_was_saved(tmp_path):
    text = '\ufeff# /// wiremark\r\n# wire_format = "x"\r\n# ///\r\n'
    (tmp_path / "mine.py").write_bytes(text.encode())
    assert {"python/mine", "python/json"} < set(ids([tmp_path], ["python"]))


@pytest.mark.parametrize(
    ("name", "header", "cause"),
    [
        ("mine", "# wire_format = json\n# core = true\n", "line 3"),
        ("mine", '# wire_format = "x"\n# colour = 1\n', "unknown field `colour`"),
        ("mine", '# wire_format = "x"\n# keys.pattern = "("\n', "bad pattern"),
        ("json", '# wire_format = "x"\n', "python/json is taken"),
        ("a b", '# wire_format = "x"\n', "a codec's name"),
    ],
)
def test_a_bad_codec_file_is_refused_with_the_cause(tmp_path, name, header, cause):
    (tmp_path / f"{name}.py").write_text(f"\n# /// wiremark\n{header}# ///\n")
    with pytest.raises(InputError, match=cause):
        all_codecs([tmp_path])
