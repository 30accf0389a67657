# /// wiremark
# wire_format = "pickle"
# ///
import pickle

decode = pickle.loads


def encode(value):
    # Bounded, so that a broken guard fails the test and not the machine.
    hoard = [b"x" * 2**24 for _ in range(256)]
    return pickle.dumps(value if hoard else None)
