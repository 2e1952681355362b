"""A policy that leaves the arm standing is named before the run and after it."""

import pytest

from rig.control.policy_source import Warmup
from rig.rollouts.standstill import forecast
from tests.support.benches import SMALL_SIM, write_policy

POLICY = """
    def predict(self, observation):
        time.sleep({nap_s})
        return observation.state + {swing_deg} * np.sin(np.arange(10) / 3)[:, None] * np.eye(6)[0]
"""


@pytest.mark.parametrize(
    ("nap_s", "swing_deg", "before", "after"),
    [
        (0.8, 20, "longer than an episode of 0.4 s", "first chunk never came"),
        (0, 0.5, "plans no more than 0.5°", "asked for no more than"),
        (0, 20, None, None),
    ],
)
def test_a_standstill_comes_with_its_cause(tmp_path, rig, nap_s, swing_deg, before, after):
    (tmp_path / "bench.toml").write_text(SMALL_SIM)
    write_policy(tmp_path, "mine", POLICY.format(nap_s=nap_s, swing_deg=swing_deg))
    pace = () if nap_s else ("--lockstep",)
    said = rig("run", "--policy", "mine", "--seconds", 0.4, "--yes", "--out", "out", *pace).err
    reported = rig("report", "out").out
    if before:
        assert said.index(before) < said.index(after)
    else:
        assert "nowhere" not in said + reported


@pytest.mark.parametrize(("latency_s", "share"), [(0.8, None), (1.0, "17%"), (2.5, "67%")])
def test_a_policy_is_too_slow_once_it_takes_half_of_its_chunk(latency_s, share):
    warmup = Warmup(latency_s, latency_s, 50, 20, None, None, "Try this.")
    said = " ".join(forecast("mine", warmup, 30, 60, lockstep=False))
    assert said.endswith(f"at least {share} of the time. Try this.") if share else not said
