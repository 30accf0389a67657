"""The limits on what wiremark takes; docs/input.md lists them."""

MAX_DEPTH = 100
MAX_STRUCT_FIELDS = 2_000
MAX_SCHEMA_FIELDS = 10_000
MAX_RECORD_BYTES = 50_000_000
# Past this many, a seeded subset of a sample's records is checked and timed.
MAX_KEPT_RECORDS = 4_096
