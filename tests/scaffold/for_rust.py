"""Lets the Rust projects of all tests share their compiled dependencies."""

from wiremark.system.cache import folder_for


def environment(codec, env):
    return {
        "CARGO_BUILD_BUILD_DIR": str(folder_for("dependencies", "rust-scaffolds", [])),
        "CARGO_PROFILE_DEV_DEBUG": "false",
        "CARGO_INCREMENTAL": "0",
        # Cargo would take one project's files for another's of the same name. It tells them apart
        # by the wrapper's path, which it joins to the project's own if it is relative.
        "RUSTC_WORKSPACE_WRAPPER": "../" * 30 + "usr/bin/env",
    }
