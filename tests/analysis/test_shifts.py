import math
import random

import pytest
from scipy.stats import ttest_ind, ttest_rel

from wiremark.analysis.stats.shifts import Shift, lasting_gap, paired_shifts, real_shifts, shifts


def test_a_lone_series_gets_welchs_test_on_the_logarithms():
    old, new = [100, 104, 98, 101, 97, 103], [120, 135, 112, 128]
    (found,) = shifts([old], [new])
    welch = ttest_ind(*([math.log(ns) for ns in run] for run in (new, old)), equal_var=False)
    assert found.ci == pytest.approx([math.exp(x) for x in welch.confidence_interval()], rel=0.01)
    assert found.ratio == pytest.approx(math.prod(new) ** (1 / 4) / math.prod(old) ** (1 / 6))


def test_one_round_borrows_the_noise_of_the_other_run():
    several = [[100, 104, 98, 101]]
    (found,), (back,) = shifts([[200]], several), shifts(several, [[200]])
    (with_four,) = shifts([[2 * ns for ns in several[0]]], several)
    assert found.ci[0] < with_four.ci[0] < with_four.ci[1] < found.ci[1] < 1
    assert back.p == pytest.approx(found.p)
    assert shifts([[100]], [[200]]) == [Shift(pytest.approx(2), None, 1)]


def test_an_allowance_stays_however_calm_the_rounds_are():
    (found,) = shifts([[100] * 12], [[100] * 12], allowance=0.1)
    assert found.ci == pytest.approx((math.exp(-0.196), math.exp(0.196)), rel=0.001)


def test_a_lean_excuses_only_a_shift_its_own_way():
    slower, faster = shifts([[100] * 3] * 2, [[110] * 3, [90] * 3], lean=0.1)
    assert slower.p > 0.3
    assert faster.p < 0.001


def test_a_series_that_bad_rounds_hit_hardest_is_never_taken_for_calmer_than_it_was():
    rounds = [1, 1.3, 0.9, 1.1, 0.8, 1]
    family = [[each**power for each in rounds] for power in (2, 0.5, 0.5, 0.5)]
    (alone,) = shifts(family[:1], family[:1])
    assert math.log(shifts(family, family)[0].ci[1]) > 0.9 * math.log(alone.ci[1])


def test_a_gap_lasts_only_as_far_as_the_rounds_do_not_explain_it():
    assert lasting_gap([100, 100], [50]) == pytest.approx(math.log(2))
    assert lasting_gap([100, 140, 90], [110, 150, 95]) == 0


def test_rounds_that_agree_by_luck_get_the_familys_noise_and_a_noisy_series_keeps_its_own():
    usual = [[100, 105, 95], [105, 95, 100], [95, 100, 105]] * 3
    family = [[100, 100, 100], [70, 140, 100], *usual]
    lucky, noisy, *rest = (found.ci[1] for found in shifts(family, family))
    assert lucky == pytest.approx(min(rest), rel=0.03)
    assert lucky > 1.05
    assert noisy > 1.5


def real_slowdowns(rng, codecs, operations, slowdown):
    """Codecs differ in their noise, a process's operations share luck, and so does a round."""
    noises = [0.04 * rng.lognormvariate(0, 0.4) for _ in range(codecs)]

    def run(factor):
        rounds = [rng.gauss(0, 0.02) for _ in range(6)]
        rows = []
        for number, noise in enumerate(noises):
            luck = [each + rng.gauss(0, 0.7 * noise) for each in rounds]
            scale = 1 if number else factor
            rows += [
                [scale * rng.lognormvariate(each, 0.7 * noise) for each in luck]
                for _ in range(operations)
            ]
        return rows

    found = dict(enumerate(shifts(run(1), run(slowdown))))
    return {row // operations for row in real_shifts(found) if found[row].ratio > 1}


@pytest.mark.parametrize(("codecs", "operations", "trials"), [(2, 2, 200), (40, 4, 60)])
def test_false_alarms_stay_rare_and_a_quarter_is_found_at_any_size(codecs, operations, trials):
    rng = random.Random(0)
    alarms = sum(bool(real_slowdowns(rng, codecs, operations, 1)) for _ in range(trials))
    caught = sum(0 in real_slowdowns(rng, codecs, operations, 1.25) for _ in range(trials))
    assert alarms <= 0.05 * trials
    assert caught >= 0.95 * trials


def test_paired_rounds_get_the_paired_t_test_whatever_the_drift():
    old, gaps = [100, 180, 95, 140, 101, 230], [1.10, 1.16, 1.12, 1.15, 1.09, 1.14]
    new = [ns * gap for ns, gap in zip(old, gaps, strict=True)]
    (found,) = paired_shifts([old], [new])
    paired = ttest_rel(*([math.log(ns) for ns in run] for run in (new, old)))
    assert found.ci == pytest.approx([math.exp(x) for x in paired.confidence_interval()])
    assert found.p == pytest.approx(paired.pvalue)
    assert paired_shifts([[100]], [[200]]) == [Shift(pytest.approx(2), None, 1)]


def test_paired_intervals_hold_95_percent_though_the_series_differ_in_noise():
    rng, held = random.Random(1), []
    for _ in range(300):
        noises = [0.01, 0.02, 0.03, 0.05, 0.1]
        old, new = ([[rng.lognormvariate(0, s) for _ in range(6)] for s in noises] for _ in "ab")
        held += [each.ci[0] <= 1 <= each.ci[1] for each in paired_shifts(old, new)]
    assert sum(held) / len(held) > 0.94
