"""The fit of cameras to points, without any picture."""

from dataclasses import replace

import numpy as np
import pytest

from rig.errors import Refused
from rig.joints import SO_ARM, TWO_ARMS
from rig.kinematics.model import MODELS
from rig.kinematics.rotations import angle_between_deg
from rig.matching.bundle import Estimate, Sighting
from rig.matching.camera_fit import CameraFitter
from rig.matching.footage import Track
from rig.matching.pinhole import Pinhole
from rig.matching.points import Fingertip, Spot
from rig.matching.skeleton import Skeleton
from rig.sim.aiming import camera_axes
from rig.sim.poses import BASES

SIZE = (640, 480)
FRONT = Pinhole(np.array([650.0, -250, 400]), camera_axes([-4, 2.5, -3], 8), 52, SIZE)
ELSEWHERE = Pinhole(np.array([0.0, 0, 900]), camera_axes([0, 0, -1], 0), 30, SIZE)
ON_MOUNT = Pinhole(np.zeros(3), camera_axes([1, 0, 0], 0), 66, SIZE)
ONE = Skeleton(MODELS["so101"], SO_ARM, {})
LOW, HIGH = np.array([[-40, -40, -30, 0, -60, 0], [40, 50, 40, 80, 60, 60]])
NEAR_LOW, NEAR_HIGH = np.array([[-25, -20, 10, 60, -10, 0], [25, 5, 30, 80, 10, 40]])


def moving(random, arms=1, low=LOW, high=HIGH):
    """An arm that passes through a random pose at the time 1."""
    pose = random.uniform(np.tile(low, arms), np.tile(high, arms))
    state = pose + np.outer([-1, 0, 1], random.uniform(-40, 40, len(pose)))
    return Track(np.arange(3.0), state, state)


def tips(camera, count=12, zeros=0.0, lag_s=0.0, skeleton=ONE, side="", jaws=("fixed",), **poses):
    random, sightings = np.random.default_rng(len(side)), []
    for at in range(count):
        track, jaw = moving(random, len(skeleton.layout.arms), **poses), jaws[at % len(jaws)]
        tip_mm = skeleton.fingertip_mm(track.pose_at(1 - lag_s) + zeros, side, jaw)
        x, y = camera.project(tip_mm) + random.normal(0, 1.5, 2)
        sightings.append(Sighting(Fingertip("c", 0, at, x, y, jaw), "front", track, 1, side))
    return sightings


def fit(sightings, skeleton=ONE, usual_zeros=True):
    start = Estimate({"front": ELSEWHERE, "wrist": ON_MOUNT}, np.zeros(len(skeleton.layout)))
    return CameraFitter(skeleton, {"wrist": ""}, start, usual_zeros).fit(sightings)


def assert_near(camera, truth, mm, deg):
    assert np.linalg.norm(camera.position_mm - truth.position_mm) < mm
    assert angle_between_deg(camera.axes, truth.axes) < deg
    assert camera.fov_deg == pytest.approx(truth.fov_deg, abs=1.5 * deg)


def test_a_dozen_points_place_a_camera_despite_a_wild_one_and_invent_nothing():
    sightings = tips(FRONT)
    sightings[3] = replace(sightings[3], click=Fingertip("c", 0, 3, 20, 30))
    found = fit(sightings)
    estimate = found.solution.estimate
    assert_near(estimate.cameras["front"], FRONT, 35, 2)
    assert [each.click.frame for each, _ in found.wild] == [3]
    assert not estimate.zeros.any() and not estimate.lags_s["front"]
    assert estimate.cameras["front"].squeeze == 1
    assert np.median(found.solution.errors_px) < np.median(found.solution.held_out_px) < 4


def test_a_wild_click_does_not_drag_away_a_fit_to_the_few_poses_of_one_task():
    poses = [
        (0, -35, 20, 85, 0, 30), (-47, -18, 34, 59, 0, 15), (9, -18, 41, 67, 18, 38),
        (10, -49, 46, 77, 18, 15), (7, -24, 32, 77, 13, 36), (-39, -26, 40, 61, 1, 15),
        (2, -31, 25, 82, 5, 32), (9, -19, 36, 74, 18, 38), (9, -15, 45, 60, 18, 38),
        (-42, -21, 36, 60, 0, 15), (2, -30, 22, 83, -3, 31), (9, -19, 38, 70, 18, 38),
    ]  # fmt: skip
    camera = Pinhole(np.array([520.0, -150, 430]), camera_axes([-309, 134, -295], 0), 48, SIZE)
    random, sightings = np.random.default_rng(0), []
    for at, pose in enumerate(np.array(poses, float)):
        pixel = camera.project(ONE.fingertip_mm(pose, "", "fixed")) + random.normal(0, 1.5, 2)
        click = Fingertip("c", 0, at, *((40, 40) if at == 3 else pixel))
        sightings.append(Sighting(click, "front", Track(np.zeros(1), pose[None], pose[None]), 0))
    assert [each.click.frame for each, _ in fit(sightings).wild] == [3]


def test_wrong_zeros_a_squeezed_picture_and_its_lag_are_found():
    zeros, squeezed = np.array([0, 5, -6, 8, 0, 0]), replace(FRONT, squeeze=4 / 3)
    estimate = fit(tips(squeezed, 40, zeros, lag_s=0.12)).solution.estimate
    assert estimate.zeros == pytest.approx(zeros, abs=2)
    assert estimate.cameras["front"].squeeze == pytest.approx(4 / 3, abs=0.04)
    assert estimate.lags_s["front"] == pytest.approx(0.12, abs=0.02)


def test_an_older_convention_may_have_its_roll_a_quarter_turn_off():
    sightings = tips(FRONT, 16, np.array([0, 0, 0, 0, -95, 0]), jaws=("fixed", "moving"))
    zeros = fit(sightings, usual_zeros=False).solution.estimate.zeros
    assert zeros[4] == pytest.approx(-95, abs=5)


def test_the_second_arms_pan_is_measured_against_the_first():
    two, zeros = Skeleton(MODELS["so100"], TWO_ARMS, BASES), np.zeros(12)
    zeros[TWO_ARMS.index("right", "shoulder_pan")] = 6
    sightings = [s for side in BASES for s in tips(FRONT, 8, zeros, skeleton=two, side=side)]
    pans = fit(sightings, two).solution.estimate.zeros[TWO_ARMS.mask("shoulder_pan")]
    assert pans == pytest.approx([0, 6], abs=1)


def follow_spots(camera, low, high):
    random, sightings = np.random.default_rng(0), []
    middle = camera.carried(ONE.mount((low + high) / 2, ""))
    for name, pixel in enumerate([(200, 150), (450, 200), (320, 350)]):
        spot_mm = middle.position_mm + 150 * middle.rays(np.array(pixel))
        tracks = [moving(random, low=low, high=high) for _ in range(200)]
        seen = [(t, camera.carried(ONE.mount(t.pose_at(1), "")).project(spot_mm)) for t in tracks]
        for track, at in [(t, at) for t, at in seen if (at > 0).all() and (at < SIZE).all()][:7]:
            click = Spot("c", 0, len(sightings), *at + random.normal(0, 1.5, 2), str(name))
            sightings.append(Sighting(click, "wrist", track, 1))
    return sightings


def test_spots_place_a_wrist_camera_that_is_mounted_upside_down():
    truth = Pinhole(np.array([5.0, -10, 20]), camera_axes([1, 0.1, -0.2], 175), 80, SIZE)
    assert_near(fit(follow_spots(truth, LOW, HIGH)).solution.estimate.cameras["wrist"], truth, 6, 2)


def clicked_at(sightings, pixels):
    return [
        replace(each, click=Fingertip("c", 0, at, *pixel))
        for at, (each, pixel) in enumerate(zip(sightings, pixels, strict=True))
    ]


DOWN = np.array([0, 0, 0, 70, 0, 0])


@pytest.mark.parametrize(
    ("sightings", "message"),
    [
        (lambda: tips(FRONT, 5), "needs 6 fingertip points.* It has 5"),
        (lambda: tips(FRONT, low=DOWN - 1, high=DOWN + 1), "in one place or along one line"),
        (lambda: clicked_at(tips(FRONT), [(300, 200)] * 12), 'hardly does.*on = "wrist"'),
        (
            lambda: clicked_at(tips(FRONT), np.random.default_rng(0).uniform(0, 480, (12, 2))),
            "agree on no likely camera",
        ),
        (
            lambda: tips(
                replace(FRONT, axes=FRONT.axes * (1, -1, 1)), low=NEAR_LOW, high=NEAR_HIGH
            ),
            "stands under the table",
        ),
        (lambda: follow_spots(ON_MOUNT, LOW, HIGH)[:7], "needs 8 points on spots"),
        (lambda: follow_spots(ON_MOUNT, DOWN - 1, DOWN + 1), "hardly turns"),
    ],
)
def test_points_that_cannot_place_a_camera_are_refused(sightings, message):
    with pytest.raises(Refused, match=message):
        fit(sightings())
