# /// wiremark
# wire_format = "pickle"
# ///
import pickle

encode, decode = pickle.dumps, pickle.loads
