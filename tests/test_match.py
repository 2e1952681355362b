"""`rig world match`, and the page on which its points are clicked."""

import tomllib
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
import tomlkit
from msgspec import to_builtins

from rig.console.web.server import WebServer
from rig.history.site import Site
from rig.joints import TWO_ARMS
from rig.matching.footage import by_view
from rig.matching.offers import Offers
from rig.matching.points import Fingertip, Swatch, read_points, save_point
from rig.pictures import decode_picture, write_picture
from rig.recordings.reader import Dataset
from rig.rollouts.run import run
from rig.sim.poses import BASES
from rig.sim.studio import Studio
from rig.sim.world_file import load_world
from tests.support.browser import headless_chromium
from tests.support.clicking import Clicker, click_as_advised
from tests.support.data import DATASETS, scenery
from tests.support.datasets import wander, write_dataset

START = Path(__file__).parents[1] / "benchmarks" / "matching_start.toml"
SMALL = {"width": 160, "height": 120}


def cube_with(path, **tables):
    """Write a world that is `cube` in all but these keys."""
    world = tomllib.loads(load_world(Path(), "cube").path.read_text())
    for name, keys in tables.pop("cameras", {}).items():
        world["cameras"][name] |= keys
    path.write_text(tomlkit.dumps(world | tables))
    return load_world(path.parent, str(path))


def difference(first, second):
    return np.abs(first.astype(float) - second).mean()


def test_a_wrong_world_is_matched_to_a_hidden_bench(rig, tmp_path, stack):
    hidden = cube_with(
        tmp_path / "hidden.toml",
        cameras={"front": SMALL, "wrist": SMALL},
        arm={"delay_ms": 40, "colour": [0.3, 0.6, 0.9]},
    )
    run("scripted", world=str(hidden.path), lockstep=True, episodes=2, seed=1, out="bench")
    points = tmp_path / "bench.points.toml"
    clicks = click_as_advised(hidden, Dataset("bench"), points, noise_px=0.5, spots=2)
    wild = clicks["fingertips"][2]
    save_point(points, "fingertips", Fingertip("front", wild.episode, wild.frame, 5, 5))

    result = rig("world", "match", "bench", "--world", START, "--json")

    found, matched = result.json, load_world(tmp_path, "matched")
    assert f"frame {wild.frame} lies" in result.err
    assert found["cameras"]["front"]["fit"]["left_out"] == 1
    assert found["servos"]["delay_ms"] == pytest.approx(40, abs=8)
    assert found["servos"]["error_deg"] < 0.3 < 1 < found["servos"]["error_before_deg"]
    assert found["zeros_deg"] == matched.keys.arm.start == {}
    assert matched.keys.table.texture is None
    assert "# delay are wrong.\n" in matched.path.read_text()
    assert decode_picture(Path(found["picture"]).read_bytes(), "").shape[0] > 1000
    worlds = hidden, matched, load_world(tmp_path, str(START))
    studios = [stack.enter_context(closing(Studio(world))) for world in worlds]
    for camera, own in found["cameras"].items():
        assert own["fit"]["held_out_px"] < 1.5 and own["difference"] < own["difference_before"] / 4
        true, after, first = (studio.picture(camera, (160, 120)) for studio in studios)
        assert difference(true, after) < difference(true, first) / 10
    background = decode_picture(matched.files["cameras.front.background"], "").astype(float)
    strays = np.abs(background - np.median(background, axis=(0, 1))).max(axis=2) > 25
    assert strays.mean() < 0.004  # the bin alone would be five times that

    assert len(found["remarks"]) == 1
    write_picture(tmp_path / "other.png", scenery(0))
    (tmp_path / "none.toml").touch()
    options = "--world matched --name worse --episodes 0 --points none.toml --photo front=other.png"
    assert "front differ more" in rig("world", "match", "bench", *options.split()).err

    before = matched.path.read_bytes()
    assert "--force" in rig("world", "match", "bench", expect=2).err
    assert matched.path.read_bytes() == before


def test_two_arms_under_other_camera_names_get_a_photo_and_the_tables_texture(rig, tmp_path, stack):
    write_picture(tmp_path / "cloth.png", scenery(1, (200, 200)) // 2 + 60)
    front = SMALL | {"two_arms": {"position_mm": [700, 0, 700], "looks_at_mm": [200, 0, 0]}}
    hidden = cube_with(
        tmp_path / "hidden.toml",
        cameras={"front": front | {"fov_deg": 55}, "wrist": SMALL},
        arm={"bases": to_builtins(BASES)},
        table={"texture": "cloth.png"},
    )
    studio = stack.enter_context(closing(Studio(hidden)))
    motion = tuple(rows - np.tile([40, 45, 45, 0, 40, 0], 2) for rows in wander(0, 32, 12))

    def film(camera):
        return lambda _: [studio.pose(pose) or studio.picture(camera) for pose in motion[0]]

    pictures = {"top": film("front"), "hand": film("left_wrist")}
    root = write_dataset(tmp_path / "theirs", [motion], TWO_ARMS.names, pictures)
    clicker = Clicker(studio, Dataset(root), 0.2, cameras={"top": "front"})
    for side in BASES:
        for click in clicker.fingertips("top", 8, arm=side):
            save_point(tmp_path / "typed.toml", "fingertips", click)
    studio.pose([-90, -100, 90, 0, 0, 0, 90, -100, 90, 0, 0, 0])  # out of the way
    write_picture(tmp_path / "empty.png", studio.picture("front", (320, 240)))

    options = "--points typed.toml --photo top=empty.png --camera left_wrist=hand --json"
    found = rig("world", "match", "theirs", *options.split()).json

    matched = load_world(tmp_path, "matched")
    assert {name: camera.on for name, camera in matched.keys.cameras.items()} == {
        "front": None, "top": None, "left_wrist": "left_wrist", "right_wrist": "right_wrist",
    }  # fmt: skip
    assert matched.keys.cameras["top"].position_mm == pytest.approx((700, 0, 700), abs=40)
    assert found["servos"] is None and "only repeat its states" in " ".join(found["kept"])
    assert list(matched.keys.arm.start.values()) == pytest.approx(motion[0][0], abs=0.1)
    assert "300 mm apart" in " ".join(found["remarks"])
    assert "photo" not in " ".join(found["remarks"])
    assert found["cameras"]["top"]["difference"] < 10
    wrist = found["cameras"]["left_wrist"]
    assert wrist["fit"] is None and wrist["difference"] < wrist["difference_before"] / 3


@pytest.mark.shared_data
def test_a_dataset_without_video_gives_the_servos_alone(rig):
    chess = DATASETS / "v3.0-percent-chess-d"
    found = rig("world", "match", chess, "--episodes", "0-1", "--json").json
    assert found["servos"]["error_deg"] < 1.5 < found["servos"]["error_before_deg"]
    assert (found["cameras"], found["picture"]) == ({}, None)
    assert load_world(Path(), "matched").keys.arm.model == "so101"


def test_slow_motion_gives_a_delay_and_leaves_the_top_speed_alone(rig, tmp_path):
    goals = np.outer(10 - 10 * np.cos(np.arange(60) / 12), np.ones(6))
    state = goals.copy()
    for row in range(1, len(state)):  # a lag of about 130 ms, as from much damping
        state[row] = state[row - 1] + (goals[row - 1] - state[row - 1]) / 4
    write_dataset(tmp_path / "slow", [(state, goals)] * 2)
    servos = rig("world", "match", "slow", "--dataset-units", "degrees", "--json").json["servos"]
    assert servos["top_speed_deg_s"] == 270 and 50 < servos["delay_ms"] < 120


@pytest.fixture
def theirs(tmp_path):
    """A dataset whose camera was moved before its last episode."""
    pictures = {"front": lambda number: [scenery(number // 2)] * 20}
    motions = [wander(seed, 20) for seed in range(3)]
    return write_dataset(tmp_path / "recordings" / "theirs", motions, pictures=pictures)


def test_frames_are_offered_from_the_commonest_view(theirs):
    dataset = Dataset(theirs)
    groups = by_view(dataset, "front", dataset.episodes)
    assert [[each.index for each in group] for group in groups] == [[0, 1], [2]]
    assert {episode for episode, _ in Offers(dataset, "front", "").for_fingertips} == {0, 1}


def test_an_arm_that_mostly_waits_for_the_other_is_offered_at_work(tmp_path):
    motions = []
    for waiting in (slice(6, 12), slice(6, 12), slice(0, 6)):
        state, goals = wander(len(motions), 40, 12)
        state[:, waiting] = 0
        motions.append((state, goals))
    pictures = {"front": lambda _: [scenery(0)] * 40}
    dataset = Dataset(write_dataset(tmp_path / "two", motions, TWO_ARMS.names, pictures))
    assert sum(at[0] == 2 for at in Offers(dataset, "front", "right").for_fingertips) >= 10
    assert len(Offers(dataset, "front", "left").for_spot(3)) >= 10


POINT = 'camera = "front", episode = 0, frame = 1, x = 5, y = 5'


@pytest.mark.parametrize(
    ("typed", "options", "message"),
    [
        ("", "", "nothing to match"),
        (f"fingertip = [{{{POINT}}}]", "", "Did you mean `fingertips`?"),
        (f"fingertips = [{{{POINT}}}]", "", "needs 6 fingertip points"),
        (f"fingertips = [{{{POINT}}}, {{{POINT}.5}}]", "", "two points for the fixed jaw"),
        (f"fingertips = [{{{POINT}00}}]", "", "outside the picture"),
        (f"spots = [{{{POINT.replace('= 1', '= 20')}}}]", "", "frame 20 of episode 0"),
        (f"spots = [{{{POINT.replace('front', 'fronts')}}}]", "", "Did you mean `front`?"),
        (f'colours = [{{{POINT}, of = "cub"}}]', "", "episode 0, frame 1 names `cub`"),
        ("", "--photo empty.png", "Name its camera"),
        ("", "--photo wrist=empty.png", "no fixed camera"),
        ("", "--photo front=empty.png", "not a picture of the camera front"),
        ("", "--photo front=typed.toml", "is not a picture"),
        ("", "--camera front=top", "no camera of the recording"),
        ("", "--name cube", "cube.toml exists"),
        ("", "--name ../x", "cannot be a name"),
    ],
)
def test_mistakes_are_refused_before_anything_is_written(rig, theirs, typed, options, message):
    Path("typed.toml").write_text(typed)
    write_picture(Path("empty.png"), scenery(0, (48, 48)))
    command = ("world", "match", theirs, "--points", "typed.toml", *options.split())
    assert message in rig(*command, expect=2).err
    assert not Path("worlds").exists()


def test_clicks_and_photos_that_seem_mistaken_are_remarked_on(rig, tmp_path):
    picture = np.full((48, 64, 3), (200, 30, 30), np.uint8)
    picture[:, 32:] = 30, 30, 200
    write_dataset(tmp_path / "d", [wander(0, 8)], pictures={"front": lambda _: [picture] * 8})
    write_picture(Path("other.png"), scenery(0))
    red, blue = POINT, POINT.replace("x = 5", "x = 50")
    Path("d.points.toml").write_text(
        f'spots = [{{{POINT}}}]\ncolours = [{{{red}, of = "cube"}}, {{{blue}, of = "cube"}}]'
    )
    said = rig("world", "match", "d", "--photo", "front=other.png").err
    assert "in front were not used" in said
    assert "colour of cube in front show different colours" in said
    assert "photo for front does not look like" in said


def test_a_click_is_added_to_a_typed_file_whose_last_line_has_no_end(theirs):
    path, swatch = theirs.with_name("typed.toml"), Swatch("front", 0, 2, 5, 5, "bin")
    path.write_text("[[colours]]\n" + POINT.replace(", ", "\n") + '\nof = "cube"')
    save_point(path, "colours", swatch)
    assert [each.of for each in read_points(path, Dataset(theirs))] == ["cube", "bin"]


def test_points_are_clicked_skipped_redone_and_removed_in_a_browser(theirs, stack):
    path = theirs.with_name("theirs.points.toml")
    path.write_text("# mine\n[[colours]]\n" + POINT.replace(", ", "\n") + '\nof = "bin"\n')
    files = sorted(theirs.rglob("*"))
    site = stack.enter_context(closing(Site(theirs.parent)))
    url = stack.enter_context(closing(WebServer(site.routes))).url
    page = stack.enter_context(headless_chromium()).new_page()
    troubles = []
    page.on("pageerror", troubles.append)

    def loading(action, *arguments, **options):
        with page.expect_navigation():
            action(*arguments, **options)

    def click(across, down):
        box = page.locator("#shot").bounding_box()
        loading(
            page.click, "#shot", position={"x": across * box["width"], "y": down * box["height"]}
        )

    page.goto(f"{url}recording?name=theirs")
    loading(page.click, "text=Click points")
    click(0.5, 0.5)
    loading(page.keyboard.press, "ArrowLeft")
    click(0.25, 0.75)
    page.keyboard.press("m")  # which still holds after a skip
    loading(page.keyboard.press, "ArrowRight")
    click(0.5, 0.25)
    click(0.1, 0.1)
    loading(page.click, "text=Back")
    loading(page.click, "text=Remove moving jaw")
    loading(page.click, "text=Colours: 1")
    page.fill("input[name=of]", "<b>cube")
    loading(page.click, "text=Skip")
    click(0.5, 0.5)
    assert page.is_visible("text=Remove <b>cube")

    points, offers = read_points(path, Dataset(theirs)), Offers(Dataset(theirs), "front", "")
    assert [((p.episode, p.frame), round(p.x), round(p.y), p.jaw) for p in points.fingertips] == [
        (offers.for_fingertips[0], 16, 36, "fixed"),
        (offers.for_fingertips[2], 32, 12, "moving"),
    ]
    assert [each.of for each in points.colours] == ["bin", "<b>cube"]
    assert "# mine\n" in path.read_text()
    assert sorted(theirs.rglob("*")) == files and not troubles
