# /// wiremark
# wire_format = "pickle"
# unsupported.f64 = "it has no floats"
# ///
import pickle

encode, decode = pickle.dumps, pickle.loads
