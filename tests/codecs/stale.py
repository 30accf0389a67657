# /// wiremark
# wire_format = "pickle"
# ///
import pickle

encode = pickle.dumps
reused = {}


def decode(data):
    reused.update(pickle.loads(data))
    return reused
