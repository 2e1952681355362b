"""The keys of a world's file, `worlds/NAME.toml`.

Lengths are millimetres in the world's frame, which is one arm's base frame: x points forward, y to
the arm's left, and z up from the table.
"""

from collections.abc import Collection
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import asdict
from PIL import ImageColor

from rig.files import Config
from rig.joints import ModelName, joint_name
from rig.kinematics.base import Base

MAX_OBJECTS, MAX_CAMERAS, MAX_DISTRACTORS, MAX_STAGES = 32, 8, 12, 9
SERVO_TOP_SPEED_DEG_S = 270.0

type Name = Annotated[str, Meta(pattern=r"^\w[\w-]{0,63}\Z")]
type Shape = Literal["box", "cylinder", "sphere", "capsule", "bin", "mesh"]
type _Share = Annotated[float, Meta(ge=0, le=1)]
type _Place = Annotated[float, Meta(ge=-10_000, le=10_000)]
type _Length = Annotated[float, Meta(ge=0.5, le=5000)]
type _Angle = Annotated[float, Meta(ge=-360, le=360)]
type _Pixels = Annotated[int, Meta(ge=16, le=4096, multiple_of=2)]
type _Friction = Annotated[float, Meta(ge=0.01, le=5)]
type _Brightness = Annotated[float, Meta(ge=0, le=4)]
type _Count = Annotated[int, Meta(ge=0, le=MAX_DISTRACTORS)]
type _Phrases = Annotated[tuple[str, ...], Meta(max_length=MAX_STAGES)]
# A tuple of two types would do, but msgspec crashes on one in a union with a bounded number.
type _Range[T] = Annotated[tuple[T, ...], Meta(min_length=2, max_length=2)]
type Point = tuple[_Place, _Place, _Place]
type Colour = str | tuple[_Share, _Share, _Share]  # a name, "#rrggbb", or shares of each


def rgb(colour: Colour) -> tuple[float, ...]:
    """A colour's shares of red, green and blue. Raises ValueError for an unknown name."""
    if isinstance(colour, str):
        return tuple(level / 255 for level in ImageColor.getrgb(colour.strip())[:3])
    return colour


class Bases(Config, frozen=True):
    left: Base
    right: Base


class ArmKeys(Config, frozen=True):
    """The arm, or with `bases` two of them."""

    model: ModelName = "so100"
    colour: Colour = (1.0, 0.8, 0.14)
    bases: Bases | None = None
    start: dict[str, _Angle] = {}  # by joint, where scenes begin
    delay_ms: Annotated[float, Meta(ge=0, le=500)] = 0.0  # before a servo takes up a goal
    top_speed_deg_s: Annotated[float, Meta(ge=30, le=1000)] = SERVO_TOP_SPEED_DEG_S
    # By joint, its true angle less the one that it reports.
    zeros_deg: dict[str, Annotated[float, Meta(ge=-180, le=180)]] = {}

    @property
    def strength(self) -> float:
        """The factor on the torque that lets a faster arm overcome its damping.

        With less damping instead, it would ring, which real arms do not.
        """
        return max(1.0, self.top_speed_deg_s / SERVO_TOP_SPEED_DEG_S)

    @property
    def placed(self) -> dict[str, Base]:
        """Each arm's base by its side, or nothing for one arm."""
        return asdict(self.bases) if self.bases else {}


class View(Config, frozen=True):
    """Where a camera is, and a point that it looks straight at."""

    position_mm: Point | None = None
    looks_at_mm: Point | None = None
    roll_deg: _Angle = 0.0  # clockwise, seen from behind it


class CameraKeys(View, frozen=True):
    """A fixed camera, or one that a wrist carries.

    A wrist camera's points are measured from the arm's usual camera mount: x along that camera's
    view, y to its left and z to the top of its picture. Without them it sits on that mount.
    """

    on: Literal["wrist", "left_wrist", "right_wrist"] | None = None
    fov_deg: Annotated[float, Meta(ge=5, le=160)] | None = (
        None  # from the picture's top to its foot
    )
    # How many times wider its view is than square pixels give: 1.33 for 16:9 scaled to 4:3.
    squeeze: Annotated[float, Meta(ge=0.25, le=4)] = 1.0
    width: _Pixels = 320
    height: _Pixels = 240
    background: str | None = None  # a photo, shown wherever there is neither arm nor object
    two_arms: View | None = None  # where it stands instead, when the bench has two arms


class Region(Config, frozen=True):
    """Where an object starts. A pair is a range, from which each seed draws.

    It is given by x and y, or else by distance and bearing from the arm's pan axis. With a bearing,
    a yaw of 0 points the object's length away from that axis.
    """

    x_mm: _Place | _Range[_Place] | None = None
    y_mm: _Place | _Range[_Place] | None = None
    distance_mm: _Length | _Range[_Length] | None = None
    bearing_deg: _Angle | _Range[_Angle] | None = None  # positive to the arm's left
    yaw_deg: _Angle | _Range[_Angle] = 0.0
    z_mm: Annotated[float, Meta(ge=0, le=2000)] = 0.0  # of its underside, over the table


class ObjectKeys(Config, frozen=True):
    shape: Shape
    start: Region
    size_mm: tuple[_Length, _Length, _Length] | None = None  # its length, width and height
    mesh: str | None = None  # an STL or OBJ file, in millimetres unless `size_mm` scales it
    mass_g: Annotated[float, Meta(ge=0.1, le=20_000)] = 20.0
    friction: _Friction = 0.6
    colour: Colour = (0.5, 0.5, 0.5)
    fixed: bool = False  # nothing can move it


class TableKeys(Config, frozen=True):
    colour: Colour = (0.86, 0.83, 0.78)
    friction: _Friction = 0.6
    texture: str | None = None  # a picture from above, with +x at its top and +y on its left
    texture_x_mm: tuple[_Place, _Place] = (-100.0, 500.0)  # what that picture covers
    texture_y_mm: tuple[_Place, _Place] = (-300.0, 300.0)


class LightKeys(Config, frozen=True):
    brightness: _Brightness = 1.0
    colour: Colour = (1.0, 1.0, 1.0)
    shadows: bool = True


class VaryKeys(Config, frozen=True):
    """What changes with the seed, besides where the objects start."""

    colours: _Share = 0.0  # how far each of an object's red, green and blue may stray
    table_colour: _Share = 0.0
    brightness: tuple[_Brightness, _Brightness] = (1.0, 1.0)  # a factor on the light's
    camera_mm: Annotated[float, Meta(ge=0, le=500)] = 0.0  # along each axis
    camera_deg: Annotated[float, Meta(ge=0, le=45)] = 0.0  # about each axis
    mass: Annotated[float, Meta(ge=0, le=0.9)] = 0.0  # as a share of each object's own
    friction: Annotated[float, Meta(ge=0, le=0.9)] = 0.0
    distractors: tuple[_Count, _Count] = (0, 0)  # the fewest and the most


class GoalKeys(Config, frozen=True):
    """What counts as a success, in phrases such as "cube inside bin"."""

    success: str | _Phrases = ()  # all of them must hold
    stages: _Phrases = ()
    near_mm: _Length = 30.0
    lifted_mm: _Length = 20.0
    gripper_open: Annotated[float, Meta(ge=0, le=100)] = 0.0  # the least that counts as released
    scorer: str | None = None  # FILE:FUNCTION


class WorldKeys(Config, frozen=True):
    task: str = ""
    seconds: Annotated[float, Meta(ge=0.1, le=86400)] = 12.0
    mjcf: str | None = None  # a file with further bodies
    arm: ArmKeys = ArmKeys()
    cameras: Annotated[dict[Name, CameraKeys], Meta(max_length=MAX_CAMERAS)] = {}
    objects: Annotated[dict[Name, ObjectKeys], Meta(max_length=MAX_OBJECTS)] = {}
    table: TableKeys = TableKeys()
    light: LightKeys = LightKeys()
    vary: VaryKeys = VaryKeys()
    goal: GoalKeys = GoalKeys()

    def cameras_of(self, sides: Collection[str]) -> dict[str, tuple[str, CameraKeys]]:
        """Each camera of a bench with these arms, with the side whose wrist carries it, if any.

        With two arms, a camera on "wrist" is one on each, as left_NAME and right_NAME.
        """
        cameras: dict[str, tuple[str, CameraKeys]] = {}
        for name, camera in self.cameras.items():
            if camera.on == "wrist":
                cameras |= {joint_name(side, name): (side, camera) for side in sides}
            else:
                cameras[name] = (camera.on or "").removesuffix("_wrist"), camera
        return cameras
