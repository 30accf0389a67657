# /// wiremark
# wire_format = "pickle"
# ///
import pickle
import subprocess

decode = pickle.loads


def encode(value):
    subprocess.run(["sleep", "600"])
