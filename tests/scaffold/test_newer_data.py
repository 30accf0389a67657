"""A run on newer data keeps every number and name, or is refused."""

import json
import re
from random import Random

import pytest
from command import LANGUAGES
from scaffold.samples import CODECS, Runs, events, idl_text

from wiremark.codegen.idl.fbs import FbsFile
from wiremark.codegen.idl.proto import ProtoFile
from wiremark.codegen.idl.thrift import ThriftFile
from wiremark.data.conform import record_reader
from wiremark.data.given import Dialect
from wiremark.errors import InputError
from wiremark.request.request import Request
from wiremark.scaffolding.checking import checked
from wiremark.scaffolding.idls import idl_of
from wiremark.timing.progress import Progress

TAGGED = ("python/protobuf", "go/thrift", "go/flatbuffers")
GROWN = [
    name
    for name, codec in CODECS.items()
    if codec.header.idl in ("thrift", "fbs") or (codec.header.core and idl_of(codec) == "proto")
]


def numbers(schema):
    """Every number that is on the wire of protobuf, Thrift or FlatBuffers, by its names."""
    proto = ProtoFile(schema, numbered=False)
    thrift, fbs = ThriftFile(schema, numbered=False), FbsFile(schema, numbered=False)
    found = {}
    for message in proto.all_messages:
        own = {it.name: (it.number, it.label, it.item.proto) for it in message.fields}
        own |= {it.name: (it.number, it.message.name) for it in message.oneof}
        assert len({each[0] for each in own.values()}) == len(own)
        found |= {("proto", message.name, name): each for name, each in own.items()}
    found |= {("proto", it.name, name): n for it in proto.enums for _, name, n in it.values}
    structs = list(thrift.structs.values())
    for struct in structs:
        own = {it.name: it.id for it in struct.fields}
        if union := struct.variants:
            own[union.name] = union.id
            found |= {("thrift", union.type_name, it.name): it.id for it in union.members}
            structs += [it.struct for it in union.members]
        assert len(set(own.values())) == len(own)
        found |= {("thrift", struct.name, name): each for name, each in own.items()}
    # FlatBuffers numbers all by its place in the text.
    for head, body in re.findall(r"(.*) \{\n([^}]*)\}", fbs.text("space")):
        found |= {("fbs", head, line): place for place, line in enumerate(body.splitlines())}
    return found


def first(kind):
    return next(each for each in events() if each["type"] == kind)


def common(**more):
    keys = ("event_id", "occurred_at", "user_id", "session_id", "client")
    return {key: first("page_viewed")[key] for key in keys} | more


def test_what_a_sample_merely_lacks_stays(tmp_path):
    run = Runs(tmp_path, *TAGGED, "rust/postcard")
    published = run(events()).schema
    assert run(events()).schema == published
    assert run([first("cart_updated")]).schema == published


def newer_events():
    newer = [{"ab_group": 7} | each for each in events()]
    newer += [{"coupon": "X"} | first("cart_updated") | {"currency": "CHF"}]
    newer += [common(type="address_changed", order_id=first("refund_issued")["order_id"], city="a")]
    return newer


def test_new_fields_symbols_and_variants_come_last(tmp_path):
    run = Runs(tmp_path, *TAGGED)
    before = numbers(run(events()).schema)
    plan = run(newer_events())
    after = numbers(plan.schema)
    assert before.items() <= after.items()
    assert after["proto", "Event", "address_changed"] == (12, "AddressChanged")
    assert after["proto", "Event", "ab_group"] == (13, "optional", "int32")
    assert after["proto", "CartUpdated", "coupon"] == (5, "optional", "string")
    assert after["proto", "Currency", "CURRENCY_CHF"] == 4
    assert after["proto", "Type", "TYPE_ADDRESS_CHANGED"] == 6
    assert "  kind: EventKind;\n  ab_group: int = null;" in idl_text(plan, "fbs")
    table = FbsFile(plan.schema, numbered=False)
    assert (table.unions["Event"].slot, table.tables["Event"].fields[-1].slot) == (6, 8)


@pytest.mark.conformance
def test_libraries_keep_the_data_in_a_schema_that_has_grown(tmp_path):
    run = Runs(tmp_path, *(it for it in GROWN if CODECS[it].language in LANGUAGES))
    run(events())
    plan = run(newer_events())
    results = checked(plan.dataset, run.codecs, Request(command="choose", timed=False), Progress())
    assert len(results.cells) == len(run.codecs)
    assert all(each.kept_data for each in [*results.cells, *results.reads])


def test_an_integer_keeps_its_encoding(tmp_path):
    run = Runs(tmp_path, "python/protobuf")
    assert "sint32 n = 1" in idl_text(run([{"n": -5}, {"n": -7}]), "proto")
    assert "sint32 n = 1" in idl_text(run([{"n": 2**30}]), "proto")


def without(record, key):
    return {name: value for name, value in record.items() if name != key}


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        (first("page_viewed") | {"user_id": 2**40}, "user_id: the number is outside i32"),
        (first("page_viewed") | {"user_id": "7"}, "user_id: expected an integer"),
        (first("page_viewed") | {"load_ms": 1.5}, "load_ms: expected an integer"),
        (first("page_viewed") | {"event_id": "7"}, "event_id: a value is not a uuid"),
        (without(first("page_viewed"), "client"), "client: a required field is missing"),
        (without(first("cart_updated"), "quantity"), 'quantity: a required field of "cart_upd'),
        (first("cart_updated") | {"unit_price": "1.234"}, "unit_price: a decimal has other digits"),
        (first("cart_updated") | {"client": ["a"]}, "client: expected an object"),
        (
            common(type="page_left", path="a", load_ms=1, seconds=2),
            '"page_viewed" could not be told',
        ),
        (first("cart_updated") | {"kind": 1}, "`oneof kind {` in the .proto file would change"),
    ],
)
def test_an_unsafe_change_is_refused_with_its_path(tmp_path, record, cause):
    run = Runs(tmp_path, "python/protobuf")
    run(events())
    with pytest.raises(InputError, match=re.escape(cause)):
        run([record])


@pytest.mark.parametrize(
    ("codec", "cause"),
    [("rust/postcard", "out of step"), ("python/msgspec-msgpack+array", "not known to write keys")],
)
def test_a_positional_codec_takes_no_change(tmp_path, codec, cause):
    run = Runs(tmp_path, codec)
    run([{"a": 1}])
    with pytest.raises(InputError, match=f"b: a new field, which {re.escape(codec)} .*{cause}"):
        run([{"a": 1, "b": 2}])


def test_avro_takes_a_field_but_its_library_refuses_a_variant(tmp_path):
    run = Runs(tmp_path, "python/fastavro")
    run(events())
    assert '"ab_group"' in idl_text(run([first("page_viewed") | {"ab_group": 7}]), "avro")
    with pytest.raises(InputError, match="in Avro, for an old reader"):
        run([common(type="logged_in", device="a")])


def test_the_keys_of_a_map_do_not_become_fields(tmp_path):
    run = Runs(tmp_path, "python/protobuf")
    run([{"seen": {}}])
    with pytest.raises(InputError, match="seen: it has fixed fields, and is a map now") as error:
        run([{"seen": {f"user{n}@example.com": n for n in range(30)}}])
    assert "example" not in str(error.value)


def test_a_column_of_text_may_hold_only_digits(tmp_path):
    run, table = Runs(tmp_path, "python/protobuf"), tmp_path / "places.csv"
    table.write_text("zip,count\nAB1,5\nCD2,6\n")
    published = run(samples=[str(table)]).schema
    table.write_text("zip,count\n12345,5\n")
    assert run(samples=[str(table)]).schema == published


def test_the_names_are_the_folders(tmp_path):
    run = Runs(tmp_path, "python/protobuf")
    names = run([{"a": 1}], "shop.v1", type_name="Sale").names
    assert run([{"a": 1}]).names == names
    with pytest.raises(InputError, match=r"--package: this folder has shop\.v1"):
        run([{"a": 1}], "shop.v2")


class Service:
    """Writes events, and gains fields, symbols and kinds of event from release to release."""

    def __init__(self, seed):
        self.random, self.count, self.levels = Random(seed), 0, ["low", "high"]
        self.inner = self.fields(2)
        self.common = {"level": lambda: self.random.choice(self.levels), **self.fields(2)}
        self.common["inner"] = lambda: self.made(self.inner)
        self.kinds = {self.word(): self.fields(2) for _ in range(3)}

    def word(self):
        self.count += 1
        return self.random.choice("abcxyz") + "".join("bcdfghjklm"[int(n)] for n in str(self.count))

    def fields(self, count):
        random = self.random
        makers = [
            lambda: random.randrange(-99, 99),
            lambda: random.random() < 0.5,
            lambda: f"text {random.random()}",
            lambda: [[random.random()], None],
            lambda: {"x": random.random(), "tags": [f"a {random.random()}"]},
        ]
        return {self.word(): random.choice(makers) for _ in range(count)}

    def made(self, fields):
        return {key: make() for key, make in fields.items()}

    def release(self):
        self.levels.append(self.word())
        for fields in self.random.sample([self.common, self.inner, *self.kinds.values()], 2):
            fields |= self.fields(1)
        borrowed = list(self.random.choice(list(self.kinds.values())).items())[-1:]
        self.kinds[self.word()] = self.fields(2) | dict(borrowed * self.random.randrange(2))

    def sample(self, count):
        kinds = self.random.choices(list(self.kinds), k=count)
        records = ({"type": it} | self.made(self.common | self.kinds[it]) for it in kinds)
        return [dict(sorted(each.items())) for each in records]


@pytest.mark.parametrize("seed", range(8))
def test_every_number_is_kept_from_release_to_release(tmp_path, seed):
    service, run = Service(seed), Runs(tmp_path, *TAGGED[seed % 4 > 0 :])
    records = service.sample(120)
    schema = run(records).schema
    assert schema.root.variants
    for count in (200, 3, 200):
        service.release()
        newer, before = service.sample(count), numbers(schema)
        schema, records = run(newer).schema, records + newer
        assert before.items() < numbers(schema).items()
        read = record_reader(schema, Dialect.JSON)
        assert all(read(json.loads(json.dumps(each))) for each in records)
