"""What the control loop needs of the hardware: one vector of joints, to read and to command."""

from typing import Protocol

from rig.errors import Refused
from rig.frames import Drive, Reading
from rig.joints import JointLayout, Mask, Pose

FIRST_READ_TRIES = 15


class JointSensor(Protocol):
    """Joints that can be read, such as those of a leader arm."""

    name: str  # for messages
    layout: JointLayout
    likely_trouble: str  # a known reason why it may not answer, with its remedy; mostly empty

    def ask(self) -> None:
        """Start a reading without waiting, so that other buses can be read meanwhile."""

    def read(self) -> Reading:
        """Read every joint, within one tick. The reading names those that did not answer."""


class Robot(JointSensor, Protocol):
    """Joints that can also be powered."""

    def changed_gains(self) -> str:
        """A sentence on the gains that differ from the servos' own, or nothing."""

    def configure(self) -> None:
        """Get the servos ready for their first goal, or refuse. Their torque is not touched."""

    def restore(self, joints: Mask) -> None:
        """Give their settings again to servos that have restarted."""

    def rounded(self, goal: Pose) -> Pose:
        """The goal exactly as the servos would receive it, in whole encoder ticks."""

    def send(self, goal: Pose, drive: Drive) -> None:
        """Write one goal for each joint, which turns its torque on. It must follow a `read`."""

    def disable(self) -> list[str]:
        """Turn torque off. Returns the joints that did not confirm it."""


def read_whole(sensor: JointSensor) -> Reading:
    """Read until every joint has answered, or refuse. It is for use before the loop runs."""
    for _ in range(FIRST_READ_TRIES):
        if not (reading := sensor.read()).missing:
            return reading
    layout = sensor.layout
    silent = [arm for arm, own in layout.arms.items() if {*layout.named(own)} & {*reading.missing}]
    whose = " and the ".join(f"{arm} {sensor.name}" for arm in silent if len(layout.arms) > 1)
    raise Refused(
        f"The {whose or sensor.name} gave no usable position for {', '.join(reading.missing)}.",
        sensor.likely_trouble or "Check its power and cables.",
    )
