"""Removes all that could tell a blind operator which policy is playing."""

from dataclasses import replace

from rig.console.operator import EpisodeDone, Notification, Relay, Screen
from rig.errors import Fault
from rig.safety.faults import RESPONSES


class Blindfold(Relay):
    """Stands in front of the consoles, so that none of them has to know about blindness."""

    def show(self, screen: Screen) -> None:
        prompt = replace(screen.prompt, policy="")
        super().show(replace(screen, prompt=prompt, telemetry=None))

    def notify(self, notification: Notification) -> None:
        if not isinstance(notification, EpisodeDone):
            super().notify(notification)


def masked(fault: Fault) -> Fault:
    """The fault, in words that tell no policy from another."""
    if RESPONSES[fault.kind].reveals_policy:
        return Fault("policy", "The trial was cut short. The report will say why.")
    return fault
