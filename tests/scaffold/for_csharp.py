"""What a C# scaffold's commands need."""

import os

from wiremark.languages.csharp.toolchain.dotnet import SDK_ENVIRONMENT
from wiremark.system.tools import PROTOC, require


def environment(codec, env):
    # No compiler server may outlive a test.
    found = {**SDK_ENVIRONMENT, "UseSharedCompilation": "false"}
    if codec.header.generate:
        found["PATH"] = f"{require(PROTOC).path.parent}{os.pathsep}{env['PATH']}"
    return found
