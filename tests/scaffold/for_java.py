"""What a Java project's README says must be installed, besides the JDK."""

import os

from wiremark.languages.java.toolchain.maven import MAVEN, SHORT_LIVED_JVM
from wiremark.system import tools


def environment(codec, env):
    programs = (program for program, *_ in codec.header.generate)
    needed = [MAVEN, *filter(None, map(tools.IDL_COMPILERS.get, programs))]
    folders = [str(tools.require(tool).path.parent) for tool in needed]
    jdk, _, others = env["PATH"].partition(os.pathsep)
    return {
        # The JDK stays first, since Maven's folder may have another.
        "PATH": os.pathsep.join([jdk, *folders, others]),
        "MAVEN_OPTS": " ".join([env.get("MAVEN_OPTS", ""), *SHORT_LIVED_JVM]),
    }
