"""The countdown that starts the next episode for an operator whose hands are busy."""

from dataclasses import replace

from rig.console.choices import START
from rig.console.operator import STOP, Prompt, Reply
from rig.control.source import Hold
from rig.rollouts.supervisor import Supervisor

WARNING_S = 3  # each of the last seconds has a sound, so that hands leave the table in time


class Countdown:
    """Asks to start an episode. Once it is wound, the next question answers itself in `seconds`.

    It runs once for each winding, so after any answer but Start the operator is waited for.
    """

    def __init__(self, supervisor: Supervisor, seconds: float | None) -> None:
        self._supervisor, self._seconds = supervisor, seconds
        self._wound, self._stops = False, 0

    def wind(self, wanted: bool) -> None:
        self._wound, self._stops = wanted, self._supervisor.stops_while_holding

    def ask(self, prompt: Prompt) -> Reply:
        wound, self._wound = self._wound, False
        is_stopped = self._supervisor.stops_while_holding > self._stops
        if wound and not is_stopped and self._seconds and START in prompt.choices:
            if reply := self._count(prompt, self._seconds):
                return reply
            self._supervisor.say("The countdown is stopped.")
        return self._supervisor.ask(prompt)

    def _count(self, prompt: Prompt, seconds: float) -> Reply | None:
        """None if the operator stops it, or could no longer do so."""
        supervisor, hold, fps = self._supervisor, Hold(), self._supervisor.loop.limits.fps
        prompt = replace(prompt, lines=(*prompt.lines, "It starts by itself, unless you stop it."))
        for ticks in range(round(seconds * fps), 0, -1):  # in ticks, which no pause can use up
            if ticks % fps == 0 and ticks <= WARNING_S * fps:
                supervisor.cue("soon")
            if fault := supervisor.tick(hold, prompt, ticks / fps).fault:
                raise fault
            if supervisor.operator.is_lost():
                return None
            if reply := supervisor.poll(prompt):
                return None if reply.choice_id == STOP.id else reply
        return Reply(prompt.id, START.id)
