# /// wiremark
# wire_format = "pickle"
# ///
import os
import pickle
import signal
import sys

decode = pickle.loads


def encode(value):
    print("last words", file=sys.stderr, flush=True)
    os.kill(os.getpid(), signal.SIGKILL)
