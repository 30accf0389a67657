# /// wiremark
# wire_format = "pickle"
# ///
import pickle

encode = pickle.dumps


def decode(data):
    value = pickle.loads(data)
    if value["id"] == 2:
        raise ValueError(f"cannot take {value['note']} from /home/someone/data.bin")
    return value
