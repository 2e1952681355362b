"""Converts between a robot's degrees, cameras and rate, and those of a policy."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from rig.errors import Fault
from rig.frames import Observation
from rig.joints import Chunk, JointLayout, Pose
from rig.policies import unit_check
from rig.policies.action_space import ActionSpace
from rig.policies.camera_map import CameraMapping
from rig.policies.card import Card, plain
from rig.policies.clients.base import PolicyClient
from rig.policies.identity import PolicyIdentity
from rig.policies.model import Answer, Description, NoiseKey, Query, Sampling
from rig.resample import resample
from rig.units import Units

MAX_STEPS = 10_000


@dataclass(frozen=True, slots=True)
class DatasetColumns:
    """The names of a dataset's columns, in the order in which a policy is to take and give them."""

    state: tuple[str, ...]
    action: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class RobotSpec:
    """An arm and its cameras, at a bench or in a dataset."""

    layout: JointLayout
    spans_deg: Pose | None
    cameras: Mapping[str, tuple[int, int]]  # width and height
    fps: float
    # With these, only the columns that `layout` names are converted, and no kinematics is used.
    columns: DatasetColumns | None = None
    range_deg: tuple[Pose, Pose] | None = None  # what inverse kinematics may use of each joint


@dataclass(frozen=True, slots=True)
class PolicyAdapter:
    """A policy fitted to a robot. Its calls block."""

    name: str
    card: Card
    client: PolicyClient
    description: Description
    robot: RobotSpec
    units: Units  # of the robot's joints
    space: ActionSpace
    mappings: Mapping[str, CameraMapping]
    sampling: Sampling

    @property
    def frames_per_step(self) -> float:
        """How many of the robot's frames pass in one step of the policy's."""
        return self.robot.fps / (self.card.fps or self.robot.fps)

    @property
    def lags(self) -> list[int]:
        """How many frames old each observation of a query is, oldest first."""
        steps = range(self.description.history - 1, -1, -1)
        return [round(step * self.frames_per_step) for step in steps]

    def settings(self) -> dict[str, Any]:
        """What a recording keeps about the policy. Its identity is read from this."""
        description, tickets = self.description, self.sampling.tickets
        return {
            "card": plain(self.card),
            "schedule": self.card.schedule or "overlap",
            "weights_hash": description.weights_hash,
            "engine": description.engine,
            "step": description.step,
            "precision": description.precision,
            "cameras": {name: plain(mapping.source) for name, mapping in self.mappings.items()},
            "units": {"scale": self.units.scale.tolist(), "offset": self.units.offset.tolist()},
            "tickets_hash": None if tickets is None else hashlib.sha256(tickets.data).hexdigest(),
        }

    @property
    def identity(self) -> PolicyIdentity:
        return PolicyIdentity.of(self.settings())

    def refuse_unlikely_units(self, pose: Pose) -> None:
        """Refuse the card's units if they make `pose` strange to the joints in its state."""
        spread, joints, name = self.description.spread, self.robot.layout, self.card.units
        held = [*joints.names]
        if layout := self.card.layout:
            parts = layout.state_parts(layout.arms)
            held = [joint for part in parts for joint in part.joint_names(joints)]
        if not (spread and len(spread.low) == len(spread.high) == len(held)):
            return
        assert name and self.robot.spans_deg is not None
        at = [joints.names.index(joint) for joint in held if joint]
        own = JointLayout(tuple(filter(None, held)))
        if own.is_angle.any():
            unit_check.refuse_unlikely_units(
                pose[at],
                own,
                self.robot.spans_deg[at],
                spread.of_columns([place for place, joint in enumerate(held) if joint]),
                name,
                self.units.for_columns(joints, own.names),
            )

    def reset(self, timeout_s: float) -> None:
        with self._named():
            self.client.reset(timeout_s)

    def query(
        self,
        history: Sequence[Observation],
        noise_key: NoiseKey,
        leftover: Chunk | None = None,
        delay_ticks: int = 0,
    ) -> Query:
        """Build the policy's input. `history` holds an observation for each of `lags`."""
        observations = tuple(
            Observation(
                self.space.encode_state(seen),
                {name: mapping.picture(seen.images) for name, mapping in self.mappings.items()},
                seen.task,
            )
            for seen in history
        )
        observed = np.asarray(history[-1].state, float)
        query = Query(observations, self.sampling, noise_key, observed=observed)
        if not self.card.decode.rtc or leftover is None or not len(leftover):
            return query
        leftover = self.space.from_joints(resample(leftover, self.frames_per_step, 1), observed)
        delay_steps = int(np.ceil(delay_ticks / self.frames_per_step))
        return replace(query, leftover=leftover, delay_steps=delay_steps)

    def predict(self, query: Query, timeout_s: float) -> Answer:
        """Ask for a chunk, in degrees and at the robot's rate. Its values are not yet checked."""
        with self._named():
            answer = self.client.predict(query, timeout_s)
            actions, width = answer.actions, len(self.space.action_units.scale)
            if actions.shape[1:] != (width,) or not len(actions):
                if not self.card.layout:
                    return answer
                raise Fault(
                    "chunk",
                    f"The actions have the shape {actions.shape}, and its [layout] needs "
                    f"(steps, {width}) with at least one step.",
                )
            if len(actions) > MAX_STEPS:
                raise Fault("chunk", f"A chunk has over {MAX_STEPS:,} steps.")
            assert query.observed is not None
            with np.errstate(invalid="ignore", over="ignore"):
                goals = self.space.to_joints(actions, query.observed)
                chunk = resample(goals.rows, 1, self.frames_per_step)
        steps = np.linspace(0, len(actions) - 1, len(chunk)).round().astype(int)
        return replace(
            answer, actions=chunk, short={arm: rows[steps] for arm, rows in goals.short.items()}
        )

    @contextmanager
    def _named(self) -> Iterator[None]:
        try:
            yield
        except Fault as fault:
            raise fault.as_fault(fault.kind, f"Policy {self.name} failed.") from None
