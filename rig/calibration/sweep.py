"""One joint's travel, from readings taken while it is moved by hand."""

from dataclasses import dataclass

from rig.calibration.file import JointCalibration
from rig.calibration.health import MAX_OFFSET_TICKS
from rig.joints import DEG_PER_TICK, TURN_TICKS, short_way_ticks

MIDDLE_TICKS = 2047


@dataclass(frozen=True, slots=True)
class Sweep:
    """A joint's travel so far, in ticks under its old offset, counted on past the wraparound."""

    first: int
    now: int
    low: int
    high: int

    @classmethod
    def starting_at(cls, ticks: int) -> "Sweep":
        return cls(ticks, ticks, ticks, ticks)

    def moved_to(self, ticks: int) -> "Sweep":
        """Add a reading. The joint went the short way, since no hand is faster than that."""
        now = self.now + short_way_ticks(ticks - self.now)
        return Sweep(self.first, now, min(self.low, now), max(self.high, now))

    @property
    def span_deg(self) -> float:
        return (self.high - self.low) * DEG_PER_TICK

    def centred(self, servo: int, old_offset: int) -> JointCalibration:
        """The calibration that puts the wraparound opposite the middle of the travel.

        A joint that turns freely has no middle, so its zero is where the sweep began.
        """
        endless = self.high - self.low >= TURN_TICKS - 3
        middle = self.first if endless else (self.low + self.high) // 2
        exact = short_way_ticks(old_offset + middle - MIDDLE_TICKS)
        offset = max(exact, -MAX_OFFSET_TICKS)  # half a turn is one tick too many for the register
        shift = middle - MIDDLE_TICKS + offset - exact
        low, high = (0, TURN_TICKS - 1) if endless else (self.low - shift, self.high - shift)
        return JointCalibration(servo, 0, offset, low, high)
