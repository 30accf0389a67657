# /// wiremark
# wire_format = "pickle"
# ///
import pickle

encode = pickle.dumps


def decode(data):
    value = pickle.loads(data)
    return value | {"visits": dict(list(value["visits"].items())[1:])}
