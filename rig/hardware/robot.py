"""What the control loop needs of the hardware: one vector of joints, to read and to command."""

from typing import Protocol

from rig.errors import Refused
from rig.frames import Reading
from rig.joints import JointLayout, Mask, Pose

FIRST_READ_TRIES = 15


class JointSensor(Protocol):
    """Joints that can be read, such as those of a leader arm."""

    name: str  # for messages
    layout: JointLayout

    def read(self) -> Reading:
        """Read every joint, within one tick. The reading names those that did not answer."""


class Robot(JointSensor, Protocol):
    """Joints that can also be powered."""

    def held_goals(self) -> tuple[Mask, Pose]:
        """Which joints hold torque now, and their goals. A goal outside the range is NaN."""

    def configure(self) -> None:
        """Bring the servos' settings in line, without touching their torque."""

    def limit_speed(self, speed_deg_s: float | None) -> None:
        """Make the servos themselves move slowly or, with None, at full speed again."""

    def enable(self, goal: Pose) -> None:
        """Turn torque on, holding `goal`."""

    def rounded(self, goal: Pose) -> Pose:
        """The goal exactly as the servos would receive it, in whole encoder ticks."""

    def send(self, goal: Pose, off: Mask, eased: Mask) -> None:
        """Write one goal for each joint.

        Joints that are `off` get no goal and lose their torque. Grippers that are `eased` press
        more gently.
        """

    def disable(self) -> list[str]:
        """Turn torque off. Returns the joints that did not confirm it."""


def read_whole(sensor: JointSensor) -> Reading:
    """Read until every joint has answered, or refuse. It is for use before the loop runs."""
    for _ in range(FIRST_READ_TRIES):
        if not (reading := sensor.read()).missing:
            return reading
    raise Refused(
        f"The {sensor.name}'s {', '.join(reading.missing)} gives no usable position.",
        "Check its power and cables.",
    )
