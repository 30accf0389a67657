"""The libraries of a C++ project's environment.yml, from wiremark's cache."""

import os

from wiremark.languages.catalog import usual_json_codec
from wiremark.system.tools import Tool, require, require_libraries

CMAKE = Tool("cmake", "--version", (3, 22), ("cmake>=3.22", "make"))


def environment(codec, env):
    needed = [each.dependencies for each in (codec, usual_json_codec("cpp")) if each.dependencies]
    prefixes = [str(require_libraries(tuple(each))) for each in needed]
    return {
        "PATH": os.pathsep.join([str(require(CMAKE).path.parent), env["PATH"]]),
        "CMAKE_PREFIX_PATH": os.pathsep.join(prefixes),
        # Optimizing would take most of the time.
        "CMAKE_BUILD_TYPE": "None",
        "CXXFLAGS": "-O0 -DNDEBUG",
    }
