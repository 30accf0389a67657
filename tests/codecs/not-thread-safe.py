# /// wiremark
# wire_format = "pickle"
# threads = "shared"
# ///
import pickle
import threading
import time

decode = pickle.loads
scratch = [None]


def encode(value):
    scratch[0] = value
    if threading.current_thread() is not threading.main_thread():
        time.sleep(0.00001)
    return pickle.dumps(scratch[0])
