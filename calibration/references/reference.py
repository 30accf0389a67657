"""A codec as pyperf would time it. Runs in a copy of the codec's build folder."""

import os
import runpy
from pathlib import Path

import pyperf
from wiremark_floor import decode

codec = runpy.run_path(str(next(Path("codec").glob("*.py"))))
value = decode(Path(os.environ["RECORD"]).read_bytes())
operation = os.environ["OPERATION"]
given = value if operation == "encode" else codec["encode"](value)
pyperf.Runner().bench_func(operation, codec[operation], given)
