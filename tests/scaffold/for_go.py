"""What a Go scaffold's commands run with in the tests."""


def environment(codec, env):
    # With -trimpath, all projects share Go's cache of compiled packages with the workers.
    return {"GOFLAGS": f"{env.get('GOFLAGS', '')} -trimpath".strip()}
