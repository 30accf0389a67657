# /// wiremark
# wire_format = "pickle"
# ///
import pickle

encode = pickle.dumps


def decode(data):
    return {key: value for key, value in pickle.loads(data).items() if key != "tags" or value}
