# /// wiremark
# wire_format = "pickle"
# ///
import pickle

decode = pickle.loads


def encode(value):
    print("debug: encoding")
    return pickle.dumps(value)
