"""Two arms, each on a bus of its own, as one vector of joints."""

from collections.abc import Sequence
from dataclasses import fields
from itertools import accumulate, chain, pairwise

import numpy as np

from rig.frames import Drive, Reading
from rig.hardware.arm import Arm, read_side_by_side
from rig.hardware.follower import Follower
from rig.hardware.robot import JointSensor, Robot
from rig.joints import JointLayout, Mask, Pose


class Pair[A: Arm](JointSensor):
    """Arms that are read side by side. Their joints bear their sides' names already."""

    def __init__(self, arms: Sequence[A], name: str) -> None:
        self.arms, self.name = arms, name
        self.layout = JointLayout(tuple(chain(*(arm.layout.names for arm in arms))))
        self.likely_trouble = ""

    def ask(self) -> None:
        for arm in self.arms:
            arm.ask()

    def read(self) -> Reading:
        readings = read_side_by_side(self.arms)
        silent = [arm for arm, each in zip(self.arms, readings, strict=True) if each.missing]
        self.likely_trouble = " ".join(dict.fromkeys(arm.likely_trouble for arm in silent)).strip()
        columns = {
            field.name: np.concatenate([getattr(each, field.name) for each in readings])
            for field in fields(Reading)
            if isinstance(getattr(readings[0], field.name), np.ndarray)
        }
        return Reading(
            **columns,
            missing=tuple(chain(*(each.missing for each in readings))),
            retried=any(each.retried for each in readings),
        )


class FollowerPair(Pair[Follower], Robot):
    """Two followers as one Robot. The loop sends no goal to either unless both have answered."""

    def __init__(self, arms: Sequence[Follower], name: str) -> None:
        super().__init__(arms, name)
        ends = pairwise(accumulate((len(arm.layout) for arm in arms), initial=0))
        self._parts = [(arm, slice(*end)) for arm, end in zip(arms, ends, strict=True)]

    def changed_gains(self) -> str:
        changes = {arm.name.capitalize(): arm.changed_gains() for arm in self.arms}
        if len(alike := {*changes.values()}) == 1:
            return alike.pop()
        return " ".join(f"{name}: {change}" for name, change in changes.items() if change)

    def configure(self) -> None:
        for arm in self.arms:
            arm.configure()

    def restore(self, joints: Mask) -> None:
        for arm, own in self._parts:
            if joints[own].any():
                arm.restore(joints[own])

    def rounded(self, goal: Pose) -> Pose:
        return np.concatenate([arm.rounded(goal[own]) for arm, own in self._parts])

    def send(self, goal: Pose, drive: Drive) -> None:
        for arm, own in self._parts:
            arm.send(goal[own], Drive(drive.off[own], drive.torque_percent[own], drive.speed_deg_s))

    def disable(self) -> list[str]:
        return [joint for arm in self.arms for joint in arm.disable()]
