"""Removes all that could tell a blind operator which policy is playing."""

from dataclasses import replace

from rig.console.operator import EpisodeDone, Notification, Operator, Reply, Screen
from rig.errors import Fault
from rig.safety.faults import RESPONSES


class Blindfold(Operator):
    """Stands in front of the consoles, so that none of them has to know about blindness."""

    def __init__(self, consoles: Operator) -> None:
        self._consoles = consoles
        self.attended, self.wants_images = consoles.attended, consoles.wants_images

    def show(self, screen: Screen) -> None:
        prompt = replace(screen.prompt, policy="")
        self._consoles.show(replace(screen, prompt=prompt, telemetry=None))

    def poll(self) -> Reply | None:
        return self._consoles.poll()

    def notify(self, notification: Notification) -> None:
        if not isinstance(notification, EpisodeDone):
            self._consoles.notify(notification)


def masked(fault: Fault) -> Fault:
    """The fault, in words that tell no policy from another."""
    if RESPONSES[fault.kind].reveals_policy:
        return Fault("policy", "The trial was cut short. The report will say why.")
    return fault
