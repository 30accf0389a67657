# /// wiremark
# wire_format = "pickle"
# ///
import pickle

encode = pickle.dumps


def decode(data):
    value = pickle.loads(data)
    return value | {"lines": [{"price": round(each["price"], 6)} for each in value["lines"]]}
