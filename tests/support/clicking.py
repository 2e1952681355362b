"""Clicks in a simulated recording as a person would, in the frames that `rig web` offers.

It reads places straight from MuJoCo's own cameras and geoms, and shares no geometry with the fit.
"""

from contextlib import closing
from itertools import islice, product

import numpy as np

from rig.kinematics.engine import mujoco
from rig.matching.offers import SPOTS, Offers
from rig.matching.points import Fingertip, Spot, Swatch, save_point
from rig.sim.scene import VIEW
from rig.sim.studio import Studio

PAD_HALF_M = {"so100": (0, -0.013, 0), "so101": (0, 0, -0.012)}  # to the fixed pad's far end
MOVING_PAD_HALF_M = 0.013
CLOSING = 27  # a gripper's goal
HIDDEN_BY_M = 0.02  # a point this far behind the first surface cannot be made out
DRAWN = np.array([1, 1, 1, 0, 0, 0], np.uint8)


class Clicker:
    """Knows the world in which a dataset was recorded, and its name for any of the `cameras`."""

    def __init__(self, studio, dataset, noise_px, seed=0, cameras=()):
        self.studio, self.dataset, self.noise_px = studio, dataset, noise_px
        self.random, self.cameras = np.random.default_rng(seed), dict(cameras)

    def fingertips(self, camera, count, jaw="fixed", arm=None):
        offers = Offers(self.dataset, camera, arm or "").for_fingertips
        seen = self._clicks(camera, offers, lambda: self._tip_m(jaw, f"{arm}_" if arm else ""))
        return [Fingertip(*click, jaw, arm) for click in islice(seen, count)]

    def spots(self, camera, number, fixed_camera):
        """Follows the corner that this camera sees most often: the bin's, or the lying cube's."""
        offers = Offers(self.dataset, camera, "").for_spot(number)
        thing = "cube" if number % 2 else "bin"
        if thing == "cube":
            openings = self.dataset.motion(self.dataset.episodes[offers[0][0]]).action[:, -1]
            offers = [at for at in offers if openings[: at[1] + 1].min() > CLOSING]

        def follow(name, corner):
            return list(self._clicks(name, offers, lambda: self._on(thing, (*corner, 1))))

        best = max(product((-1, 1), repeat=2), key=lambda corner: len(follow(camera, corner)))
        clicks = follow(camera, best) + follow(fixed_camera, best)[:1]
        return [Spot(*click, str(number)) for click in clicks]

    def colours(self, camera, of, count):
        places = {
            "arm": lambda: self.studio.world.data.body("lower_arm").xipos,
            "bin": lambda: self._on("bin", (0, 0, -0.8)),
            "cube": lambda: self._on("cube", (0, 0, 1)),
        }
        offers = [at for at in Offers(self.dataset, camera, "").for_colours() if at[1] == 0]
        seen = self._clicks(camera, offers, places[of], 0.05 if of == "arm" else HIDDEN_BY_M)
        return [Swatch(*click, of) for click in islice(seen, count)]

    def _on(self, name, shares):
        bodies = self.studio.layout.bodies
        return bodies.position_m(name) + bodies.axes(name) @ (bodies.half_m(name) * shares)

    def _tip_m(self, jaw, prefix):
        world = self.studio.world
        pad = world.data.geom(f"{prefix}{jaw}_pad")
        end_m = PAD_HALF_M[world.keys.arm.model] if jaw == "fixed" else (0, -MOVING_PAD_HALF_M, 0)
        return pad.xpos + pad.xmat.reshape(3, 3) @ end_m

    def _clicks(self, camera, moments, place_m, hidden_by_m=HIDDEN_BY_M):
        """A click in each of these frames that shows the place."""
        world, size = self.studio.world, np.array(self.dataset.cameras[camera])
        own = self.cameras.get(camera, camera)
        for episode, frame in moments:
            (entry,) = self.dataset.select([episode])
            self.studio.lay_out(self.dataset.notes(entry).seed if self.dataset.is_ours else 0)
            self.studio.pose(self.dataset.motion(entry).state[frame])
            eye, fov_deg = world.data.camera(VIEW + own), world.model.camera(VIEW + own).fovy
            away_m = place_m() - eye.xpos
            right, up, back = away_m @ eye.xmat.reshape(3, 3)
            squeeze = world.keys.cameras_of(world.arms)[own][1].squeeze
            focal_px = size[1] / 2 / np.tan(np.radians(fov_deg[0]) / 2)
            pixel = size / 2 + focal_px * np.array([right / squeeze, -up]) / -back
            pixel += self.random.normal(0, self.noise_px, 2)
            far_m = np.linalg.norm(away_m)
            ray = away_m / far_m
            begins_m = eye.xpos + 0.02 * ray  # past the wrist camera's own housing
            hit_m = 0.02 + mujoco.mj_ray(world.model, world.data, begins_m, ray, DRAWN, 1, -1, None)
            is_hidden = 0.02 <= hit_m < far_m - hidden_by_m
            if back < 0 and (pixel > 0).all() and (pixel < size).all() and not is_hidden:
                yield camera, episode, frame, *pixel.round(1).tolist()


def click_as_advised(hidden, dataset, path, noise_px, seed=0, spots=SPOTS):
    """Write the points that the page asks for, in a recording of a world like `cube`."""
    with closing(Studio(hidden)) as studio:
        clicker = Clicker(studio, dataset, noise_px, seed)
        tips = clicker.fingertips("front", 12)
        for jaw in ("fixed", "moving"):
            tips += clicker.fingertips("wrist", 3, jaw)
        clicks = {
            "fingertips": tips,
            "spots": [s for at in range(spots) for s in clicker.spots("wrist", at + 1, "front")],
            "colours": [
                s for of in ("arm", "cube", "bin") for s in clicker.colours("front", of, 3)
            ],
        }
    path.unlink(missing_ok=True)
    for kind, own in clicks.items():
        for click in own:
            save_point(path, kind, click)
    return clicks
