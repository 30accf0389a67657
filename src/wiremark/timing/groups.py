"""Which targets are alive together, when memory does not hold them all."""

import random
from collections.abc import Sequence
from statistics import geometric_mean

from wiremark.analysis.stats.intervals import time_per_operation
from wiremark.results.operations import direction
from wiremark.timing.target import Sample, Target


def make_groups(
    members: Sequence[Target], budget: int, shuffler: random.Random
) -> list[list[Target]]:
    """Families stay whole where they fit. One that does not has its anchor in each group.

    Such a family is split anew each round, so that no target is tied to one group's luck.
    """
    groups: list[list[Target]] = [[]]
    for name in dict.fromkeys(member.family for member in members):
        family = [member for member in members if member.family == name]
        if _memory(groups[-1] + family) <= budget:
            groups[-1] += family
        elif _memory(family) <= budget:
            groups.append(family)
        else:
            groups += [*_split(family, budget, shuffler), []]
    return [group for group in groups if group]


def _split(family: list[Target], budget: int, shuffler: random.Random) -> list[list[Target]]:
    anchor = max(family, key=lambda member: (member.is_anchor, len(member.strata)))
    others = [member for member in family if member is not anchor]
    groups = [[anchor]]
    for member in shuffler.sample(others, len(others)):
        if len(groups[-1]) > 1 and _memory([*groups[-1], member]) > budget:
            groups.append([anchor])
        groups[-1].append(member)
    return groups


def _memory(members: Sequence[Target]) -> int:
    return sum(member.memory_bytes for member in members)


def note_drift(groups: Sequence[dict[Target, Sample]]) -> None:
    """Where an anchor ran in several groups, note in each how much slower it was there."""
    for anchor in {target for group in groups for target in group}:
        shared = [group for group in groups if anchor in group]
        if len(shared) < 2:
            continue
        for operation in shared[-1][anchor].operations:
            times = [time_per_operation(g[anchor].operations[operation].slices) for g in shared]
            for group, time in zip(shared, times, strict=True):
                for sample in group.values():
                    # A floor has only the plain pair, which then stands for the other jobs too.
                    for name, process in sample.operations.items():
                        if operation in (name, direction(name)):
                            process.drift = time / geometric_mean(times)
