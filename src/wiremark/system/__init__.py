"""The machine: the cache folder, child processes and toolchains."""
