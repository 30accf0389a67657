"""A script: conda_install.py PREFIX DOWNLOADS PACKAGE... installs from conda-forge."""

import asyncio
import os
import sys
from pathlib import Path

from rattler import Client, Config, Gateway, VirtualPackage, install, solve


async def _install(prefix: Path, downloads: Path, packages: list[str]) -> None:
    client = Client.from_config(Config.load_from_default_locations("wiremark"))
    records = await solve(
        ["conda-forge"],
        packages,
        gateway=Gateway(cache_dir=downloads / "index", client=client),
        virtual_packages=VirtualPackage.detect(),
    )
    await install(
        records, prefix, cache_dir=downloads / "packages", client=client, show_progress=False
    )


def main() -> None:
    prefix, downloads, *packages = sys.argv[1:]
    status = 0
    try:
        asyncio.run(_install(Path(prefix), Path(downloads), packages))
    except Exception as error:
        print(f"error: {' '.join(str(error).split())}", flush=True)
        status = 1
    # rattler's threads can crash the interpreter while it shuts down.
    os._exit(status)


if __name__ == "__main__":
    main()
