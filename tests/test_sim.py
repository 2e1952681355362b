import subprocess
from contextlib import ExitStack

import numpy as np
import pytest

from rig.bench.config import load_bench_config
from rig.bench.connect import open_bench
from rig.control.source import Hold
from rig.recordings.reader import Dataset
from tests.support.benches import RIG, SMALL_SIM
from tests.support.stepped import Rows
from tests.support.worlds import rollout


@pytest.fixture(scope="module")
def bench(tmp_path_factory):
    with ExitStack() as stack:
        file = load_bench_config(tmp_path_factory.mktemp("empty"))
        yield open_bench(file, stack, lockstep=True, cameras=False)


def test_servos_have_the_real_top_speed_and_lag(bench):
    goals = [bench.start + np.array([12 * step, 0, 0, 0, 0, 0]) for step in range(9)]
    pans = [frame.reading.state[0] for frame in rollout(bench, 0, Rows(goals), 30)]
    assert 240 < 30 * np.diff(pans).max() <= 275
    assert pans[8] < 96 - 20 and pans[-1] == pytest.approx(96, abs=1)


def test_hold_scores_nothing_and_no_scene_starts_in_contact(bench):
    for seed in range(100):
        rollout(bench, seed, Hold(), 15)
        score = bench.environment.score()
        assert not (score.success or score.contact or score.strike_at_reset)
        assert abs(score.best_progress_cm) < 0.01


def test_the_scorer_sees_a_strike_at_reset(bench):
    bench.environment.reset(0, np.array([0, 40, 20, 30, 0, 0.0]))
    assert bench.environment.score().strike_at_reset


def test_the_expert_succeeds_on_95_of_100_seeds(bench):
    successes = 0
    for seed in range(100):
        rollout(bench, seed, bench.environment.expert(30, None), 360)
        successes += bench.environment.score().success
    assert successes >= 95


def test_the_expert_drives_a_simulated_so101_too(tmp_path, stack):
    (tmp_path / "bench.toml").write_text('[follower]\nport = "sim"\nmodel = "so101"\n')
    bench = open_bench(load_bench_config(tmp_path), stack, lockstep=True, cameras=False)
    assert bench.environment.world.arms[""].name == "so101"
    for seed in range(5):
        rollout(bench, seed, bench.environment.expert(30, None), 360)
        assert bench.environment.score().success


def test_a_cube_held_over_the_bin_is_no_success_and_only_friction_holds_it(bench):
    goals = [frame.goal for frame in rollout(bench, 1, bench.environment.expert(30, None), 100)]
    rollout(bench, 1, Rows(goals), 200)
    at_m, model = bench.environment.layout.bodies.position_m, bench.environment.world.model
    assert np.linalg.norm((at_m("cube") - at_m("bin"))[:2]) < 0.03 and at_m("cube")[2] > 0.04
    assert bench.environment.score().contact and not bench.environment.score().success
    assert model.neq == 0 and not model.geom_margin.any()
    friction = model.geom_friction.copy()
    model.geom_friction[:] = 1e-3
    rollout(bench, 1, Rows(goals), 100)
    model.geom_friction[:] = friction
    assert at_m("cube")[2] < 0.02


def test_in_lockstep_a_seed_repeats_whatever_came_before(rig):
    def last_episode(seed, episodes):
        out = f"from-{seed}"
        result = rig("run", "--policy", "scripted", "--lockstep", "--seconds", 2.5, "--json",
                     "--seed", seed, "--episodes", episodes, "--out", out)  # fmt: skip
        assert "simulated bench" in result.err
        dataset = Dataset(out)
        episode = dataset.episodes[-1]
        notes = dataset.notes(episode)
        assert (notes.bench, notes.seed, notes.lockstep_latency_s) == ("sim", 5, 0.1)
        return dataset.motion(episode).state, next(dataset.pictures(episode, "wrist", [70]))

    for first, second in zip(last_episode(4, 2), last_episode(5, 1), strict=True):
        assert (first == second).all()


def test_without_a_renderer_the_error_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setenv("__EGL_VENDOR_LIBRARY_FILENAMES", "/nowhere")
    done = subprocess.run(
        [*RIG, "run", "--policy", "hold"], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 2 and "libegl1" in done.stderr and "Traceback" not in done.stderr


def test_the_shipped_policy_does_the_task(rig):
    episodes = rig("run", "--policy", "act_bc", "--episodes", 3, "--lockstep", "--json").json[
        "episodes"
    ]
    assert [episode["success"] for episode in episodes] == [True] * 3


def test_in_real_time_the_first_picture_shows_the_new_scene(rig):
    def cube_px(*how):
        dataset = Dataset(
            rig("run", "--policy", "hold", "--seconds", 0.1, "--json", *how).json["recording"]
        )
        picture = next(dataset.pictures(dataset.episodes[0], "front", [0])).astype(int)
        return np.argwhere(picture[..., 0] > 2.5 * picture[..., 1] + 30).mean(axis=0)

    assert cube_px("--out", "a") == pytest.approx(cube_px("--out", "b", "--lockstep"), abs=2)


def test_one_simulated_rollout_gives_no_interval_of_progress(rig):
    rig("run", "--policy", "hold", "--seconds", 0.1, "--lockstep", "--out", "one")
    figures = rig("report", "one", "--json", "--html", "page.html").json["policies"]["hold"]
    assert figures["physics"]["progress_ci95"] is None


def test_in_lockstep_a_camera_is_turned_and_an_odd_side_is_made_even(tmp_path, rig):
    pictures = []
    for rotation in (0, 180):
        bench = SMALL_SIM.replace("width = 32", f"width = 44\nrotation = {rotation}")
        (tmp_path / "bench.toml").write_text(bench)
        rig("run", "--policy", "hold", "--lockstep", "--seconds", 0.1, "--out", rotation, "--yes")
        dataset = Dataset(tmp_path / str(rotation))
        pictures.append(next(dataset.pictures(dataset.episodes[0], "front", [0])).astype(int))
    upright, turned = pictures
    assert upright.shape == (32, 44, 3)
    assert np.abs(turned[::-1, ::-1] - upright).mean() < np.abs(turned - upright).mean() / 4
