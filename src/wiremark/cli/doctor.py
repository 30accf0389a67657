"""wiremark doctor"""

from importlib.metadata import version

from wiremark.cli.console import show, show_blocks
from wiremark.languages.catalog import languages
from wiremark.report.document import Table, columns, row
from wiremark.report.formatting import byte_count, volume
from wiremark.report.layout import line
from wiremark.system import tools
from wiremark.system.cache import cache_lock, cache_root, size_on_disk
from wiremark.system.pruning import LIMIT_VARIABLE, size_limit, size_of_builds
from wiremark.timing.machine import describe_machine


def doctor() -> None:
    """Show the machine, the cache and the toolchains. Nothing is installed."""
    needs = [
        (name, tool, tools.find(tool) if place else language.find_toolchain())
        for name, language in languages().items()
        for place, tool in enumerate(language.toolchain)
    ]
    needs += [("IDLs", tool, tools.find(tool)) for tool in tools.IDL_COMPILERS.values()]
    rows = []
    for user, tool, found in needs:
        if found:
            facts = [found.version, str(found.path)]
        else:
            source = f"{tool.conda_packages[0]} will come from conda-forge on first use"
            facts = ["none suitable", source]
        rows.append(row([user, tool.program, *facts]))
    machine = describe_machine()
    hardware = f"{machine.cpu}, {machine.cores} cores, {byte_count(machine.memory_bytes)}"
    facts = [
        f"wiremark {version('wiremark')}",
        f"machine: {hardware}, {machine.system} {machine.kernel}, load {machine.load}",
        f"cache: {cache_root()}",
        f"cache size: {volume(size_on_disk(cache_root()))}, of which builds take "
        f"{volume(size_of_builds())}; their limit is {volume(size_limit())} ({LIMIT_VARIABLE})",
    ]
    show([*map(line, facts), ""])
    show_blocks(Table(columns(["for", "program", "version", "where"]), rows))
    # Taking a lock fails, with the cause, if the cache cannot be written.
    with cache_lock("doctor"):
        pass
