"""The tests that end a session early, and those that stay valid when it goes on."""

from itertools import cycle, islice, product

import numpy as np
import pytest

from rig.analysis import stopping
from rig.analysis.winners import Paired, Unpaired, conclude, gap_interval


def repeating(pattern, scenes):
    return ["-0+".index(letter) - 1 for letter in islice(cycle(pattern), scenes)]


def concluded(signs, test, budget):
    (conclusion,) = conclude([Paired(signs, test, budget)])
    return conclusion


@pytest.mark.parametrize(
    ("budget", "pattern", "stops_at", "winner", "spent", "giving_up", "sequential"),
    [
        (30, "+", 8, 1, 0.0078125, 8, 8),
        (100, "+", 9, 1, 0.00390625, 9, 8),
        (30, "+00", 19, 1, 0.015625, 19, 22),
        (50, "+0+0-0+0+0", 32, 1, 0.03173828, 32, 43),
        (50, "--0+-0", 37, -1, 0.03556252, 37, None),
        (30, "++0-0", 30, 0, 0.04232788, 25, None),
        (30, "+-", 30, 0, 0.04772208, 12, None),
    ],
)
def test_the_vectors(budget, pattern, stops_at, winner, spent, giving_up, sequential):
    signs = repeating(pattern, budget)
    looks = list(stopping.boundaries(signs, budget, 0.05))
    end = next((look for look in looks if look.crossed), looks[-1])
    assert (end.scenes, end.spent) == (stops_at, pytest.approx(spent, abs=1e-8))
    assert stopping.early_end(signs, budget).scenes == giving_up
    conclusion = concluded(signs[:giving_up], "early", budget)
    assert conclusion.ahead * conclusion.is_decided == winner
    decided = (n for n in range(budget) if concluded(signs[:n], "sequential", 0).is_decided)
    assert next(decided, None) == sequential


def test_the_boundary_without_ties():
    looks = list(stopping.boundaries(repeating("+-", 50), 50, 0.05))
    assert [looks[n - 1].most for n in (5, 8, 10, 15, 20, 30, 50)] == [5, 6, 8, 11, 12, 14, 16]
    assert looks[-1].spent == pytest.approx(0.04795756, abs=1e-8)
    most = [look.most for look in stopping.boundaries([1] * 16, 16, 0.05)]
    leads = np.cumsum(list(product([1, -1], repeat=16)), axis=1)
    assert (np.abs(leads) > most).any(axis=1).sum() == 3082


@pytest.mark.parametrize("test", ["sign", "early", "sequential"])
def test_equal_policies_seldom_get_a_winner_however_often_a_session_is_extended(test):
    outcomes, winners = np.random.default_rng(0).random((1500, 2, 120)) < 0.5, 0
    for signs in (outcomes[:, 0].astype(int) - outcomes[:, 1]).tolist():
        looks = (concluded(signs[:n], test, 20) for n in range(20, 121, 20))
        winners += any(look.is_decided for look in looks)
    assert 0.01 < winners / len(outcomes) <= 0.05


def test_a_lead_that_one_fixed_test_would_accept_is_not_enough_after_a_look():
    signs = [1] * 5 + [-1] + [1] * 4
    assert concluded(signs, "sign", 10).is_decided and not concluded(signs, "sign", 6).is_decided
    assert concluded(signs + [1] * 8, "sign", 6).is_decided
    a, b = [True] * 6, [False] * 6
    once, repeatedly = (conclude([Unpaired(a, b, one_look)])[0] for one_look in (True, False))
    assert once.is_decided and not repeatedly.is_decided


def test_an_undecided_gap_always_includes_zero():
    for wins, losses in product(range(12), range(4)):
        pair = Paired([1] * wins + [-1] * losses + [0] * 3, "sign", wins + losses + 3)
        low, high = gap_interval(pair, conclusion := conclude([pair])[0])
        assert (low <= 0 <= high) == (not conclusion.is_decided)


def test_a_race_drops_whoever_trails_by_its_margin():
    race = stopping.Race(5)
    assert (stopping.Race(2).margin, race.margin) == (4, 5)
    for scene in range(10):
        results = [0, scene % 2, 1, 1, 0]
        race.add_scene({at: results[at] for at in race.left}, lambda a, b: a - b)
        assert len(race.left) == (5 if scene < 4 else 3 if scene < 8 else 2)
    assert race.leaders == [2, 3]
