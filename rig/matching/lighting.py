"""How the simulation lights the table and the arm, as one camera sees them in one pose."""

from dataclasses import dataclass

import numpy as np
from msgspec import structs
from numpy.typing import NDArray

from rig.joints import Pose
from rig.kinematics.rotations import Array
from rig.matching.draft import emptied
from rig.sim.studio import Studio
from rig.sim.world_file import WorldFile
from rig.sim.world_keys import LightKeys, TableKeys

GREY = 0.5  # which no light brightens to white
SHADED = 0.97  # of the lit table's brightness

type Region = NDArray[np.bool_]  # some of a picture's pixels


@dataclass(frozen=True, slots=True)
class Lit:
    """Gains are the factors from a surface's red, green and blue to a picture's."""

    is_arm: Region
    is_shaded: Region  # by the arm
    upward_gain: Array | None  # of the table, and of anything else that faces up
    arm_gain: Array | None  # on average over the printed parts


class Lighting:
    """Measures gains under the usual light, by drawing a world in grey and in black."""

    def __init__(self, world: WorldFile) -> None:
        keys = world.keys
        cameras = {name: structs.replace(c, background=None) for name, c in keys.cameras.items()}
        self._studios = [
            Studio(
                emptied(
                    world,
                    cameras=cameras,
                    light=LightKeys(shadows=keys.light.shadows),
                    table=TableKeys(colour=(level,) * 3),
                    arm=structs.replace(keys.arm, colour=(level,) * 3),
                )
            )
            for level in (GREY, 0.0)
        ]

    def look(self, camera: str, pose: Pose, size: tuple[int, int], with_arm: bool = False) -> Lit:
        """The `arm_gain` takes another picture, and is measured only `with_arm`."""
        grey, black = self._studios
        grey.pose(pose)
        picture, is_arm = grey.picture(camera, size), grey.mask(camera, size)
        levels = picture.sum(axis=2, dtype=float)
        is_table = ~is_arm & (levels > 0)  # and not the sky
        upward_gain = arm_gain = None
        is_shaded = is_table & (levels < SHADED * levels[is_table].max(initial=0))
        if is_table.any():
            brightest = np.where(is_table, levels, 0).argmax()
            upward_gain = picture.reshape(-1, 3)[brightest] / (255 * GREY)
        if with_arm:
            black.pose(pose)
            printed = picture[is_arm & (black.picture(camera, size).max(axis=2) == 0)]
            arm_gain = printed.mean(axis=0) / (255 * GREY) if len(printed) else None
        return Lit(is_arm, is_shaded, upward_gain, arm_gain)

    def close(self) -> None:
        for studio in self._studios:
            studio.close()
