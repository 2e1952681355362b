"""MuJoCo, set to render without a screen. Import it from here and nowhere else."""

import os
import sys

if sys.platform == "linux":
    os.environ.setdefault("MUJOCO_GL", "egl")  # read once, when mujoco is imported

from rig.errors import Refused

NO_RENDERER = (
    "The simulated cameras cannot render here. On Debian or Ubuntu, install Mesa's EGL: "
    "`sudo apt-get install libegl1 libegl-mesa0 libgl1 libgl1-mesa-dri`."
)

try:
    import mujoco
except (AttributeError, RuntimeError) as error:  # PyOpenGL's ways of finding no library
    raise Refused(f"{NO_RENDERER} ({error})") from None

__all__ = ["NO_RENDERER", "mujoco"]
