# /// wiremark
# wire_format = "pickle"
# ///
import itertools
import pickle

decode = pickle.loads
calls = itertools.count()


def encode(value):
    if next(calls) > 1_000:
        raise RuntimeError("worn out")
    return pickle.dumps(value)
