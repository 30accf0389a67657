"""What a Go scaffold's commands run with in the tests."""

import os

from wiremark.system import tools


def environment(codec, env):
    programs = {program for program, *_ in codec.header.generate}
    compilers = (tools.require(it) for name, it in tools.IDL_COMPILERS.items() if name in programs)
    return {
        "PATH": os.pathsep.join([*(str(each.path.parent) for each in compilers), env["PATH"]]),
        # Projects then share Go's cache of compiled packages with the workers.
        "GOFLAGS": f"{env.get('GOFLAGS', '')} -trimpath".strip(),
        "CGO_ENABLED": "0",
    }
