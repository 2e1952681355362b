"""Worlds: what their files say is what is simulated, and mistakes are named."""

import re
import shutil
from pathlib import Path

import numpy as np
import psutil
import pytest

from rig.children import usable_cores
from rig.control.source import Hold
from rig.errors import Refused
from rig.pictures import write_picture
from rig.recordings.notes import FIRST_WORLD
from rig.recordings.reader import Dataset
from rig.sim.aiming import camera_axes, roll_of
from rig.sim.world_file import load_world
from tests.support.benches import wait_until, write_bench
from tests.support.stepped import Rows
from tests.support.worlds import (
    BIN,
    BOX,
    DISK,
    FRONT,
    expert_score,
    open_world,
    rollout,
    write_world,
)

RELEASED = Path(__file__).with_name("released")
CORNERS = [(0, 0, 0), (50, 0, 0), (50, 24, 0), (0, 24, 0)]
CORNERS += [(-12, 0, 20), (70, 6, 20), (70, 18, 20), (-12, 24, 20)]
SIDES = [(4, 3, 2, 1), (5, 6, 7, 8), (1, 2, 6, 5), (2, 3, 7, 6), (3, 4, 8, 7), (4, 1, 5, 8)]
BOAT = "".join(["v %d %d %d\n" % c for c in CORNERS] + ["f %d %d %d %d\n" % s for s in SIDES])  # noqa: UP031
DOWN = {"position_mm": [400, 0, 300], "looks_at_mm": [400, 0, 0], "width": 64, "height": 48}


def picture(bench, seed=0, camera="front"):
    bench.environment.reset(seed, bench.start)
    return bench.observe("").images[camera].astype(int)


def test_the_cube_world_has_the_released_scenes_and_scores(tmp_path, stack):
    assert load_world(tmp_path, "cube").info == FIRST_WORLD
    dataset = Dataset(RELEASED / "sim/recordings/finished")
    shutil.copy(RELEASED / "sim/bench.toml", tmp_path)
    bench, blind = open_world(tmp_path, stack, "cube", True), open_world(tmp_path, stack, "cube")
    experts = [each for each in dataset.episodes if dataset.notes(each).policy == "scripted"]
    for episode in experts:
        notes, seen = dataset.notes(episode), next(dataset.pictures(episode, "wrist", [0]))
        errors = [np.abs(picture(bench, seed, "wrist") - seen).mean() for seed in range(10)]
        assert np.argmin(errors) == notes.seed
        score = expert_score(blind, notes.seed)
        assert score.success == notes.score.success
        assert score.progress_cm == pytest.approx(notes.score.progress_cm, abs=0.5)
    assert len(experts) == 2


@pytest.mark.parametrize("name", ["disk", "cube-varied"])
def test_a_shipped_world_is_valid_and_the_expert_does_it(rig, name):
    view = rig("world", "view", name, "--seeds", "0-5", "--json").json
    assert Path(view["picture"]).is_file() and [s["expert"] for s in view["scenes"]] == [True] * 6


@pytest.mark.parametrize(
    ("item", "word", "target", "arm"),
    [
        ({"shape": "sphere", "size_mm": [30, 30, 30]}, "inside", BIN, {}),
        (BOX, "inside", BIN | {"size_mm": [140, 140, 10]}, {}),
        ({"shape": "capsule", "size_mm": [80, 14, 14]}, "inside", BIN, {"model": "so101"}),
        ({"shape": "mesh", "mesh": "boat.obj"}, "on", DISK, {}),
        (BOX, "on", {"shape": "box", "size_mm": [40, 40, 30]}, {"model": "so101"}),
        (BOX, "near", {"shape": "cylinder", "size_mm": [50, 50, 40]}, {}),
        (BOX, "inside", BIN, {"delay_ms": 120, "zeros_deg": {"shoulder_pan": 6, "elbow_flex": -8}}),
        (BOX, "inside", BIN, {"bases": {"left": {"y_mm": 180}, "right": {"y_mm": -180}}}),
    ],
)
def test_the_expert_does_any_pick_and_place(tmp_path, stack, item, word, target, arm):
    write_world(tmp_path, "w", item, target, word, arm=arm)
    (tmp_path / "worlds/boat.obj").write_text(BOAT)
    bench = open_world(tmp_path, stack)
    for seed in range(2):
        rollout(bench, seed, Hold(), 10)
        held = bench.environment.score()
        assert not (held.success or held.strike_at_reset) and abs(held.progress_cm) < 0.01
        assert expert_score(bench, seed).success


def test_an_item_in_its_place_counts_only_once_it_is_let_go(tmp_path, stack):
    stages = ["item touched", "item lifted", "item on target"]
    write_world(tmp_path, target=DISK, goal={"success": "item on target", "stages": stages})
    bench = open_world(tmp_path, stack)
    goals = [frame.goal for frame in rollout(bench, 0, bench.environment.expert(30, None), 360)]
    assert (bench.environment.score().stage, bench.environment.score().stages) == (3, 3)
    for goal in goals[70:]:
        goal[-1] = goals[70][-1]
    rollout(bench, 0, Rows(goals[:125]), 160)
    score = bench.environment.score()
    assert bench.environment.layout.goal.is_met() and not score.success and score.stage == 2


def test_no_scene_begins_with_objects_in_each_other_or_with_its_goal_met(tmp_path, stack):
    anywhere = {"start": {"x_mm": [150, 300], "y_mm": [-75, 75]}}
    write_world(tmp_path, "w", BOX | anywhere, BOX | anywhere, "near", vary={"distractors": [3, 3]})
    bench = open_world(tmp_path, stack)
    for seed in range(20):
        bench.environment.reset(seed, bench.start)
        bodies = bench.environment.layout.bodies
        assert len(bodies.ids) == 5 and not bench.environment.score().strike_at_reset
        assert min(bodies.gap_m("item", other) for other in bodies.ids if other != "item") > 0.03


def test_the_servos_have_the_worlds_delay_and_top_speed(tmp_path, stack):
    def pans(**arm):
        write_world(tmp_path, arm=arm)
        bench = open_world(tmp_path, stack)
        goals = [bench.start + np.array([9 * step, 0, 0, 0, 0, 0]) for step in range(9)]
        return np.array([frame.reading.state[0] for frame in rollout(bench, 0, Rows(goals), 16)])

    assert pans(delay_ms=100)[3:] == pytest.approx(pans()[:-3], abs=0.5)
    assert 30 * np.diff(pans(top_speed_deg_s=180)).max() == pytest.approx(170, abs=12)
    assert pans(top_speed_deg_s=500)[6] > pans()[6] + 5


def test_a_background_stands_behind_the_arm_and_takes_its_shadow_and_the_light(tmp_path, stack):
    write_picture(tmp_path / "worlds/wall.png", np.full((90, 100, 3), (0, 200, 200), np.uint8))
    write_world(tmp_path, "bare")
    write_world(tmp_path, cameras={"front": FRONT | {"background": "wall.png"}})
    bench = open_world(tmp_path, stack, cameras=True)
    shown, bare = picture(bench), picture(open_world(tmp_path, stack, "bare", cameras=True))
    is_photo = shown[..., 0] == 0
    assert (shown[0, 0] == (0, 200, 200)).all() and 0.7 < is_photo.mean() < 0.95
    assert (shown[~is_photo] == bare[~is_photo]).all() and 100 < shown[is_photo, 1].min() < 170
    bench.environment.use(bench.config.world.changed({"light.brightness": 0.5}))
    assert (picture(bench)[0, 0] == (0, 100, 100)).all()


def test_the_tables_texture_lies_as_it_is_seen_from_above(tmp_path, stack):
    quarters = np.array([[(200, 0, 0), (0, 200, 0)], [(0, 0, 200), (200, 0, 200)]], np.uint8)
    write_picture(tmp_path / "worlds/top.png", quarters.repeat(30, 0).repeat(45, 1))
    table = {"texture": "top.png", "texture_x_mm": [250, 550], "texture_y_mm": [-200, 200]}
    write_world(tmp_path, cameras={"front": DOWN}, table=table)
    corners = picture(open_world(tmp_path, stack, cameras=True))[[[8], [36]], [4, 60]]
    assert ((corners > 100) == (quarters > 100)).all()


def test_a_seed_of_a_varied_world_repeats_and_differs_from_the_next(tmp_path, stack):
    for vary in (
        {"colours": 0.3},
        {"brightness": [0.5, 1]},
        {"camera_deg": 5},
        {"distractors": [4, 4]},
    ):
        fixed = {"start": {"x_mm": 250, "y_mm": -50}}, {"start": {"x_mm": 200, "y_mm": 120}}
        write_world(tmp_path, "w", BOX | fixed[0], BIN | fixed[1], vary=vary)
        bench = open_world(tmp_path, stack, cameras=True)
        first, other, again = (picture(bench, seed) for seed in (1, 2, 1))
        assert (first == again).all() and (first != other).any()


def test_a_rotation_is_its_direction_and_its_roll():
    for forward in [*np.random.default_rng(0).normal(size=(5, 3)), (0, 0, -1)]:
        axes = camera_axes(forward, 30)
        assert np.linalg.det(axes) == pytest.approx(1) and roll_of(axes) == pytest.approx(30)
    assert camera_axes((1, 0, 0), 90)[:, 0] == pytest.approx((0, 0, -1))


PLATE = """<mujoco><worldbody><body name="plate" pos="0.2 0.15 0.003">
<geom type="box" size="0.05 0.05 0.003"/></body></worldbody></mujoco>"""
SCORER = """
highest = 0
def score(scene):
    global highest
    highest = max(highest, scene.position_m("item")[2])
    return {"success": highest > 0.05, "highest_cm": 100 * highest}
"""


def test_extra_mjcf_and_a_scorer_are_part_of_the_world_and_its_recording(tmp_path, rig):
    item = BOX | {"start": {"x_mm": 240, "y_mm": -50}}
    goal = {"success": "item on plate", "scorer": "score.py:score"}
    path = write_world(tmp_path, mjcf="plate.xml", objects={"item": item}, goal=goal)
    path.with_name("plate.xml").write_text(PLATE)
    path.with_name("score.py").write_text(SCORER)
    session = ("session", "scripted", "hold", "--trials", 1, "--seconds", 6, "--world", "w")
    policies = rig(*session, "--out", "out", "--json").json["policies"]
    assert [policies[name]["successes"] for name in ("scripted", "hold")] == [1, 0]
    assert policies["hold"]["physics"]["metrics"] == {"highest_cm": pytest.approx(1.25, abs=0.01)}
    dataset, hashed = Dataset("out"), load_world(tmp_path, "w").info.hash
    assert dataset.notes(dataset.episodes[0]).simulated.hash == hashed
    path.write_text("# A comment.\n" + path.read_text() + "\n[light]\nbrightness = 1\n")
    assert load_world(tmp_path, "w").info.hash == hashed
    path.with_name("score.py").write_text(SCORER.replace("0.05", "1 / 0"))
    assert load_world(tmp_path, "w").info.hash != hashed
    assert "`goal.scorer` raised ZeroDivisionError at line 6" in rig(*session, expect=2).err
    path.with_name("score.py").write_text(SCORER.replace("0.05", "0.05 and scene.axes('itme')"))
    failed = rig(*session, "--out", "late", expect=1).err
    assert "Did you mean `item`" in failed and "Traceback" not in failed
    assert "void" in [Dataset("late").notes(each).outcome for each in Dataset("late").episodes]


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"objects.item.color": "red"}, "`objects.item.color`.*Did you mean `colour`"),
        ({"objects.item.colour": "gren"}, "`objects.item.colour`.*Did you mean `green`"),
        ({"objects.item.colour": [255, 0, 0]}, "objects.item.colour"),
        ({"objects.item.mass_g": "20 g"}, "objects.item.mass_g"),
        ({"objects.item.size_mm": [0.025, 0.025, 0.025]}, "objects.item.size_mm"),
        (
            {"objects.item.shape": "sphere", "objects.item.size_mm": [9, 9, 8]},
            "objects.item.size_mm",
        ),
        (
            {"objects.item.shape": "mesh", "objects.item.mesh": "gone.stl"},
            "`objects.item.mesh` names",
        ),
        (
            {"objects.item.shape": "mesh", "objects.item.mesh": "w.toml"},
            "`objects.item.mesh` cannot",
        ),
        ({"objects.item.start.x_mm": 3}, "`objects.item.start` needs either"),
        ({"objects.item.start.yaw_deg": [9, 1]}, "`objects.item.start.yaw_deg` is a range"),
        (
            {"objects.item.start": {"x_mm": 0, "y_mm": 0}},
            "`objects.item.start` puts it into the arm",
        ),
        ({"objects.jaw": BOX | {"start": {"x_mm": 400, "y_mm": 0}}}, "`objects.jaw` has the name"),
        ({"cameras.top.fov_deg": 50}, "`cameras.top.position_mm` is missing"),
        ({"cameras.front.background": "w.toml"}, "`cameras.front.background` is not a picture"),
        ({"goal.success": "item in target"}, "`goal.success` cannot say"),
        ({"goal.success": "item inside targte"}, "`goal.success`.*Did you mean `target`"),
        ({"goal.success": "item near target", "goal.near_mm": 900}, "`goal` is met before"),
        ({"arm.zeros_deg.elbow": 3}, "`arm.zeros_deg`.*Did you mean `elbow_flex`"),
        ({"goal.stages": ["item lifted"]}, "`goal.stages` ends in `item lifted`"),
        ({"goal.success": "item on target"}, "would fall in"),
        ({"objects.target.size_mm": [30, 30, 30]}, "does not fit"),
        ({"objects.iten.colour": "red"}, "Did you mean `item`"),
        ({"cameras.front.position_mm": [0.5, 0, 0.4]}, "position_mm.* in metres"),
        ({"mjcf": "w.toml"}, "`mjcf` names a file that is not XML"),
    ],
)
def test_a_mistake_is_refused_by_its_key(tmp_path, stack, changes, words):
    write_world(tmp_path)
    bench = open_world(tmp_path, stack, cameras=True)
    with pytest.raises(Refused, match=re.compile(words, re.DOTALL)):
        bench.environment.check(changed := bench.config.world.changed(changes))
        bench.environment.use(changed)
        picture(bench)


def test_a_new_world_works_with_every_key_that_its_comments_offer(tmp_path, rig):
    path = tmp_path / rig("world", "new", "mine", "--json").json["world"]
    assert rig("world", "view", "mine", "--seeds", 0, "--json").json["scenes"][0]["expert"]
    assert "there already" in rig("world", "new", "mine", expect=2).err
    assert "Did you mean `mine`" in rig("run", "--policy", "hold", "--world", "mien", expect=2).err
    path.write_text(re.sub(r"(?m)^# (?!.*\.[a-z]{2,3}[\":])(\w+ = )", r"\1", path.read_text()))
    assert load_world(tmp_path, "mine").keys.vary.distractors == (0, 3)


def test_a_world_at_a_real_bench_opens_none_of_its_devices(tmp_path, rig):
    write_bench(tmp_path, "/dev/absent", {"front": tmp_path / "absent.mp4"})
    write_world(tmp_path)
    run = ("run", "--policy", "hold", "--seconds", 0.1, "--lockstep")
    assert rig(*run, "--world", "w", "--json").json["bench"] == "sim"
    with (tmp_path / "bench.toml").open("a") as file:
        file.write('\n[sim]\nworld = "w"\n')
    assert "not simulated" in rig(*run, expect=2).err
    (tmp_path / "bench.toml").write_text('[sim]\nworld = "w"\n')
    assert "in the world w" in rig(*run).err


STUCK = """
import os, pathlib, time
def score(scene):
    while scene.data.time > 1:
        try:
            pathlib.Path(f"{os.getpid()}.stuck").touch()
            time.sleep(1)
        except BaseException:
            pass
    return {}
"""


@pytest.mark.skipif(usable_cores() < 2, reason="one core gets no workers")
def test_ctrl_c_ends_stuck_workers_and_removes_their_files(tmp_path, terminal, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    path = write_world(tmp_path, goal={"success": "item inside target", "scorer": "s.py:score"})
    path.with_name("s.py").write_text(STUCK)
    screen = terminal("session", "scripted", "hold", "--world", "w", "--trials", 4)
    wait_until(lambda: len(list(tmp_path.glob("*.stuck"))) == 2, what=lambda: screen.text)
    assert any(scratch.rglob("*.mp4"))
    screen.press("\x03")
    screen.wait()
    assert not any(psutil.pid_exists(int(each.stem)) for each in tmp_path.glob("*.stuck"))
    assert not any(scratch.iterdir())


PLAN = """measure = "stage"
[[conditions]]
name = "usual"
scenes = 2
[[conditions]]
name = "dark, with a ball"
scenes = 2
world.light.brightness = 0.3
world.objects.item.shape = "sphere"
"""


def test_conditions_set_keys_of_the_world_on_one_core_as_on_several(tmp_path, rig):
    stages = ["item touched", "item lifted", "item inside target"]
    write_world(tmp_path, goal={"success": stages[-1], "stages": stages})
    (tmp_path / "plan.toml").write_text(PLAN)
    session = ("session", "scripted", "hold", "--plan", "plan.toml", "--world", "w", "--seconds", 2)
    spread = rig(*session, "--out", "spread", "--json")
    assert ("cores" in spread.err) == (usable_cores() > 1)
    alone = rig(*session, "--out", "alone", "--web", 0, "--json")
    assert "cores" not in alone.err and alone.json["policies"] == spread.json["policies"]
    assert spread.json["pairs"][0]["wins"] == 4  # by its first stage
    assert "in the world w" in rig("session", "--more", 1, "--out", "spread").err
    dataset = Dataset("spread")
    for episode in dataset.episodes:
        notes, first = dataset.notes(episode), next(dataset.pictures(episode, "front", [0]))
        is_usual = notes.session.condition == "usual"
        assert (
            (first.mean() > 100) == (notes.simulated.hash == notes.simulated.file_hash) == is_usual
        )
    (tmp_path / "plan.toml").write_text(PLAN.replace("0.3", "0.4"))
    assert "other keys of the world" in rig(*session, "--out", "alone", expect=2).err
    (tmp_path / "plan.toml").write_text(PLAN.replace("light.brightness", "light.brighness"))
    assert "dark, with a ball" in rig(*session, expect=2).err
    (tmp_path / "plan.toml").write_text(PLAN + 'world.arm.model = "so101"')
    assert "all trials of a session share" in rig(*session, expect=2).err


def test_trials_of_other_worlds_are_neither_pooled_nor_resumed(tmp_path, rig):
    shutil.copytree(RELEASED / "sim", tmp_path, dirs_exist_ok=True)
    session = ("session", "hold", "scripted", "--trials", 2, "--seconds", 5, "--world", "disk")
    assert "another world" in rig(*session, "--out", "recordings/finished", expect=2).err
    for world in ("cube", "disk"):
        rig(
            "run",
            "--policy",
            "hold",
            "--seconds",
            5,
            "--lockstep",
            "--world",
            world,
            "--out",
            world,
        )
    same = rig("report", "recordings/finished", "cube", "--json").json["policies"]
    assert same["hold"]["trials"] == 2  # since seed 0 is a repeat
    other = rig("report", "recordings/finished", "disk", "--json").json["policies"]
    assert sorted(each["trials"] for name, each in other.items() if "hold" in name) == [1, 2]
    assert "--world disk" in rig("replay", "disk", "--lockstep").err


def test_sessions_whose_conditions_differ_in_their_worlds_give_no_winner(tmp_path, rig):
    write_world(tmp_path)
    for out, policy, brightness in (("a", "scripted", 1), ("b", "hold", 0.5), ("c", "hold", 0.4)):
        plan = f'[[conditions]]\nname = "x"\nscenes = 1\nworld.light.brightness = {brightness}'
        (tmp_path / "plan.toml").write_text(plan)
        rig(
            "session", policy, "--plan", "plan.toml", "--world", "w", "--seconds", 0.2, "--out", out
        )
    assert "cannot be compared" in rig("report", "a", "b").out
    assert len(rig("report", "b", "c", "--json").json["policies"]) == 2
