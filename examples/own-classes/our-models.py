# /// wiremark
# wire_format = "json"
# dependencies = ["./models.py", "pydantic==2.14.4"]
# offers = ["own"]
# logical_types = true
# keys.bare = ["root", "mixed"]
# ///
from typing import Any

from models import Order

lift = Order.model_validate
decode_own = Order.model_validate_json


# A plain value has UUIDs and times as text, and only the keys that the record has.
def lower(order: Order) -> Any:
    return order.model_dump(mode="json", exclude_unset=True)


def encode_own(order: Order) -> bytes:
    return order.model_dump_json(exclude_unset=True).encode()


def encode(value: Any) -> bytes:
    return encode_own(lift(value))


def decode(data: bytes) -> Any:
    return lower(decode_own(data))
