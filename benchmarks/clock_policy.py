"""A slow policy whose every action says when it was planned for."""

import time
from typing import Any

import numpy as np

from rig.clock import RealClock
from rig.frames import Observation

PERIOD_S, RADIUS_DEG, STEPS, FPS = 8.0, 30.0, 50, 30
PAN, ROLL = 0, 4


def plan(pose: Any, seconds: float) -> Any:
    """Two joints are the hand of a clock. The monotonic clock is the same in every process."""
    angles = 2 * np.pi * (RealClock().now_s() + np.arange(STEPS) / FPS) / PERIOD_S
    time.sleep(seconds)
    rows = np.tile(pose, (STEPS, 1))
    rows[:, PAN], rows[:, ROLL] = RADIUS_DEG * np.cos(angles), RADIUS_DEG * np.sin(angles)
    return rows


def lateness_s(goals: Any, sent_s: Any) -> Any:
    planned_s = np.arctan2(goals[:, ROLL], goals[:, PAN]) * PERIOD_S / (2 * np.pi)
    return (sent_s - planned_s + 1) % PERIOD_S - 1


class Policy:
    def __init__(self, seconds: float) -> None:
        self._seconds = seconds

    def predict(self, observation: Observation) -> Any:
        return plan(observation.state, self._seconds)
