"""Which CPU this is."""

import platform
import re
from contextlib import suppress
from pathlib import Path

from wiremark.errors import BuildError
from wiremark.system.children import run_step


def cpu_name() -> str:
    with suppress(OSError, BuildError):
        if platform.system() == "Darwin":
            return run_step("sysctl", ["sysctl", "-n", "machdep.cpu.brand_string"]).strip()
        if found := re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text()):
            return found[1]
    return platform.machine()
