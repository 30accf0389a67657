"""The models of a service that handles the records of orders.jsonl."""

from datetime import datetime
from typing import Literal
from uuid import UUID

from pydantic import BaseModel, Field


class Customer(BaseModel):
    id: int
    tier: Literal["guest", "member", "plus"]
    earlier_orders: int = Field(ge=0)


class Address(BaseModel):
    country: str = Field(pattern="^[A-Z]{2}$")
    city: str
    postcode: str
    position: tuple[float, float] | None = None


class Item(BaseModel):
    sku: str
    title: str
    quantity: int = Field(gt=0)
    unit_price: float
    discount: float | None = None
    weight_grams: int | None = None


class ShipmentEvent(BaseModel):
    kind: str
    at_ms: int


class Shipment(BaseModel):
    tracking: str
    events: list[ShipmentEvent]


class Order(BaseModel):
    id: UUID
    number: int
    placed_at: datetime
    status: Literal["placed", "paid", "shipped", "delivered", "cancelled"]
    customer: Customer
    ship_to: Address
    items: list[Item]
    currency: str
    total: float
    gift: bool
    coupon: str | None
    tags: list[str]
    shipment: Shipment | None = None
    note: str | None = None
