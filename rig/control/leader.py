"""Goals from a leader arm."""

from rig.control.source import Source, SourceInput
from rig.frames import Command, Event
from rig.hardware.robot import JointSensor
from rig.safety.watch import silence_fault


class LeaderSource(Source):
    """Reads the leader and asks for its pose within the same tick. It never writes to it."""

    by_hand = True

    def __init__(self, leader: JointSensor) -> None:
        self._leader = leader
        self._heard_s: float | None = None

    def prepare(self) -> None:
        self._leader.ask()

    def want(self, now: SourceInput) -> Command:
        reading = self._leader.read()
        if self._heard_s is None or not reading.missing:
            self._heard_s = now.time_s
        if not reading.missing:
            events = (Event("retry", "leader"),) if reading.retried else ()
            return Command(reading.state, events=events)
        silent_s, trouble = now.time_s - self._heard_s, self._leader.likely_trouble
        if fault := silence_fault(reading.missing, silent_s, "leader", trouble):
            raise fault.as_fault("leader")
        return Command(events=(Event("no-reading", "leader"),))
