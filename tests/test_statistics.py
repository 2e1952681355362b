import numpy as np
import pytest
from scipy.stats import binomtest

from rig.analysis import statistics


@pytest.mark.parametrize(("successes", "trials"), [(9, 10), (0, 10), (35, 50), (7, 7)])
def test_wilson(successes, trials):
    wanted = binomtest(successes, trials).proportion_ci(method="wilson")
    assert statistics.wilson(successes, trials) == pytest.approx(tuple(wanted), abs=1e-6)


def test_the_sign_test():
    ps = [statistics.sign_p(*tally) for tally in ((9, 1), (10, 0), (4, 12), (5, 0), (0, 0))]
    assert ps == pytest.approx([0.021484, 0.001953, 0.076813, 0.0625, 1], abs=1e-6)


def test_holm():
    assert statistics.holm([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])
    assert statistics.holm([0.6, 0.7]) == [1, 1]


def test_the_stated_detectable_difference_is_detected_four_times_in_five():
    gap = statistics.detectable_gap(30, 0.05, sequential=False)
    a, b = np.random.default_rng(0).random((2, 4000, 30)) < np.reshape(
        [0.5 + gap / 2, 0.5 - gap / 2], (2, 1, 1)
    )
    assert np.mean(statistics.sign_p((a > b).sum(1), (a < b).sum(1)) <= 0.05) == pytest.approx(
        0.81, abs=0.03
    )
    assert statistics.detectable_gap(5, 0.05, False) is None
    assert statistics.detectable_gap(30, 0.05, True) > gap


def test_the_bootstrap_resamples_whole_clusters():
    assert statistics.bootstrap(np.array([50, -50]), np.array([50, 50])) == (-1, 1)
    assert statistics.bootstrap(np.array([2, 2, 9, -1]), np.array([2, 1, 3, 2])) == pytest.approx(
        (-0.125, 2.75), abs=0.13
    )
