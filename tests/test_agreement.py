"""How `rig report` holds simulated sessions against real ones."""

import numpy as np
import pytest
from scipy.stats import pearsonr

from rig.analysis.rank_agreement import ceiling, mmrv, pearson
from tests.support.sessions import write_session


def policy(weights):
    return {"weights_hash": weights, "card": {"units": "degrees", "checkpoint": "here"}}


def session(folder, bench, successes, trials=5, notes=None, **settings):
    """`successes` are by policy, whose weights are called like it unless `settings` differ."""
    outcomes = {name: "s" * n + "f" * (trials - n) for name, n in successes.items()}
    settings = {name: policy(name) for name in successes} | settings
    write_session(folder, outcomes, notes={"bench": bench} | (notes or {}), **settings)


def test_the_measures_give_their_known_values():
    assert mmrv([0.1, 0.5, 0.4], [0.2, 0.6, 0.8]) == pytest.approx(0.1333, abs=1e-4)
    assert pearson([0.1, 0.5, 0.4], [0.2, 0.6, 0.8]) == pytest.approx(0.8386, abs=1e-4)
    assert mmrv([0.1, 0.2, 0.3], [0.5, 0.7, 0.9]) == 0
    assert mmrv([0.3, 0.2, 0.1], [0.5, 0.7, 0.9]) == pytest.approx((0.4 + 0.2 + 0.4) / 3)
    assert mmrv([0, 0, 0], [0.5, 0.7, 0.9]) == pytest.approx((0 + 0.2 + 0.4) / 3)
    assert np.isnan(pearson([0.1, 0.1, 0.1], [0.5, 0.7, 0.9]))
    simulated, real = np.random.default_rng(0).random((2, 9, 6))
    assert pearson(simulated, real) == pytest.approx(pearsonr(simulated, real, axis=1).statistic)


def test_the_ceiling_follows_the_noise_of_so_many_trials():
    rates = np.tile([0.3, 0.4, 0.5, 0.6, 0.7], 8)  # enough for r to settle on its expected value
    few = ceiling((20 * rates).round(), [20] * 40, [10**6] * 40)
    truth = (20 * rates + 0.5) / 21
    expected = np.sqrt(truth.var() / (truth.var() + np.mean(truth * (1 - truth)) / 20))
    assert few.pearson == pytest.approx(expected, abs=0.01) and few.pearson_5th < few.pearson
    many = ceiling([3000, 5000, 7000], [10**4] * 3, [10**4] * 3)
    assert many.pearson_5th > 0.99 and many.mmrv_95th == 0 < few.mmrv < few.mmrv_95th


def test_a_report_tells_the_agreement_and_pools_nothing(tmp_path, rig):
    session(tmp_path / "real", "real", {"a": 1, "b": 3, "c": 4, "only-real": 5})
    session(tmp_path / "sim", "sim", {"renamed": 4, "b": 5, "a": 1}, 10, renamed=policy("c"))
    said = rig("report", "real", "sim", "--json", "--html", "page.html")
    (found,) = said.json["agreements"]
    assert (found["mmrv"], found["pearson"]) == pytest.approx((0.1333, 0.8386), abs=1e-4)
    assert [each["policy"] for each in found["real"]] == ["a@real", "b@real", "c"]
    assert [each["policy"] for each in found["simulated"]] == ["a@sim", "b@sim", "renamed"]
    assert found["ceiling"]["pearson_5th"] < found["ceiling"]["pearson"] < 1
    assert [said.json["policies"][name]["trials"] for name in ("a@real", "a@sim")] == [5, 10]
    assert len(said.json["pairs"]) == 6 + 3 and all(pair["scenes"] for pair in said.json["pairs"])
    for text in (said.err, (tmp_path / "page.html").read_text()):
        assert "MMRV 0.133" in text and "r 0.84" in text and "a perfect simulator" in text
    assert rig("report", "real", "--json").json["agreements"] == []

    session(tmp_path / "other", "sim", {"a": 0, "b": 0, "c": 0}, 2, {"limit_s": 3}, c=policy("new"))
    result = rig("report", "real", "other", "--json").json
    (found,) = result["agreements"]
    assert (len(found["real"]), found["pearson"]) == (2, None)
    assert "ranks none" in found["sentence"] and "agrees" not in found["sentence"]
    assert any("c@real and c@sim are not the same policy" in note for note in result["notes"])


def test_a_policy_never_beats_itself_in_the_simulation(tmp_path, rig):
    session(tmp_path / "real", "real", {"a": 0}, 6)
    session(tmp_path / "sim", "sim", {"a": 6}, 6)
    result = rig("report", "real", "sim", "--json").json
    (pair,) = result["pairs"]
    assert pair["p"] < 0.05 and not pair["winner"] and "cannot be compared" in pair["sentence"]
    assert not result["agreements"] and "the same two or more" in result["notes"][-1]
