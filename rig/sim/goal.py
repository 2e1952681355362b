"""Judges one scene by its world's goal."""

import math

import numpy as np

from rig.files import refuse_unknown
from rig.joints import GRIPPER, joint_name
from rig.kinematics.rotations import Array
from rig.recordings.notes import Score
from rig.sim.bodies import Bodies
from rig.sim.phrases import Phrase, parse_phrases
from rig.sim.scorer import load_scorer
from rig.sim.world import World
from rig.sim.world_check import BIN_FLOOR_MM, BIN_WALL_MM

CLEARANCE_M = 0.005  # between a gripper and what it has released
ON_FLOOR_M = 0.001
UP: Array = np.array([0, 0, 1])


class Goal:
    """Watches a scene from the moment that it was laid out. `side` is the arm that it is for."""

    def __init__(self, world: World, bodies: Bodies, side: str) -> None:
        self._world, self._bodies, self._keys = world, bodies, world.keys.goal
        self.phrases, self._stages = self._read("success"), self._read("stages")
        self._scorer = load_scorer(world.file)
        # What must be let go: the goal's items or, for a scorer alone, all that can move.
        loose = [name for name, each in world.file.keys.objects.items() if not each.fixed]
        self._items = list(dict.fromkeys(phrase.item for phrase in self.phrases)) or loose
        self._gripper = world.data.joint(joint_name(side, GRIPPER)).qpos
        opened = world.to_radians(np.full(len(world.layout), self._keys.gripper_open))
        self._open_rad = (
            opened[world.layout.index(side, GRIPPER)] if self._keys.gripper_open else -math.inf
        )
        self._first_m = {name: bodies.position_m(name) for name in bodies.ids}
        self._happened: set[Phrase] = set()
        self._first_distance_m = self._best_distance_m = self._distance_m()
        self._contact, self._strike_at_reset = False, bodies.arm_touches_anything()

    def step(self) -> bool:
        """Look at the scene, once a tick. Returns whether it is a success."""
        self._best_distance_m = min(self._best_distance_m, self._distance_m())
        self._contact = self._contact or any(map(self._bodies.touches_arm, self._items))
        self._happened.update(filter(self.holds, (*self._stages, *self.phrases)))
        return self.is_met() and all(map(self._is_released, self._items))

    def score(self) -> Score:
        success, reached = self.step(), [stage in self._happened for stage in self._stages]
        metrics = {str(stage): float(had) for stage, had in zip(self._stages, reached, strict=True)}
        leading = [*reached[:-1], False].index(False)  # only a success reaches the last stage
        return Score(
            success=success,
            progress_cm=100 * (self._first_distance_m - self._distance_m()),
            best_progress_cm=100 * (self._first_distance_m - self._best_distance_m),
            contact=self._contact,
            strike_at_reset=self._strike_at_reset,
            stage=len(reached) if success else leading,
            stages=len(reached),
            metrics=metrics | (self._scorer(self._bodies).metrics if self._scorer else {}),
        )

    def is_met(self) -> bool:
        """Whether the goal holds, released or not. One that asks for nothing never does."""
        by_scorer = self._scorer(self._bodies).success if self._scorer else bool(self.phrases)
        return by_scorer and all(map(self.holds, self.phrases))

    def holds(self, phrase: Phrase) -> bool:
        bodies, item, target = self._bodies, phrase.item, phrase.target
        if phrase.word == "touched":
            return phrase in self._happened or bodies.touches_arm(item)
        if phrase.word == "lifted":
            risen_mm = 1000 * (bodies.position_m(item) - self._first_m[item])[2]
            is_up = risen_mm > self._keys.lifted_mm and bodies.is_carried(item)
            return phrase in self._happened or is_up
        if phrase.word == "near":
            return 1000 * bodies.gap_m(item, target) < self._keys.near_mm
        apart_m, half_m = bodies.position_m(item) - bodies.position_m(target), bodies.half_m(target)
        own_m = np.abs(apart_m @ bodies.axes(target))
        if phrase.word == "inside":  # below the rim or, in a shallower bin, down on its floor
            lying_m = BIN_FLOOR_MM / 1000 + bodies.half_height_m(item) + ON_FLOOR_M - half_m[2]
            room_m = [*(half_m[:2] - BIN_WALL_MM / 2000), max(half_m[2], lying_m)]
            return bool((own_m < room_m).all())
        is_level = np.arange(3) != np.argmax(np.abs(bodies.axes(target)[2]))
        is_over = (own_m < half_m)[is_level].all() and apart_m[2] > bodies.half_height_m(target)
        return bool(is_over) and bodies.touches(item, target)

    def place_m(self, phrase: Phrase) -> Array:
        """Where the middle of a phrase's item is when it lies just as the phrase says."""
        bodies, item, target = self._bodies, phrase.item, phrase.target
        middle_m, half_height_m = bodies.position_m(target), bodies.half_height_m(target)
        own_m = bodies.half_m(item)[2]
        if phrase.word == "on":
            return np.asarray(middle_m + (half_height_m + own_m) * UP)
        if phrase.word == "inside":
            return np.asarray(middle_m + (BIN_FLOOR_MM / 1000 + own_m - half_height_m) * UP)
        towards = (self._first_m[item] - middle_m) * [1, 1, 0]
        towards = towards / max(float(np.linalg.norm(towards)), 1e-9)
        reaches_m = bodies.half_m(target) / np.maximum(np.abs(towards @ bodies.axes(target)), 1e-9)
        length_m, width_m, _ = bodies.half_m(target)
        keys = self._world.keys.objects.get(target)
        is_round = keys and keys.shape in ("cylinder", "sphere") and length_m == width_m
        edge_m = length_m if is_round else reaches_m.min()
        out_m = edge_m + bodies.half_m(item)[:2].max() + self._keys.near_mm / 2000
        return np.asarray((middle_m + out_m * towards) * [1, 1, 0] + own_m * UP)

    def _read(self, key: str) -> tuple[Phrase, ...]:
        origin = f"{self._world.file.path}: `goal.{key}`"
        phrases = parse_phrases(getattr(self._keys, key), origin)
        for phrase in phrases:
            refuse_unknown(phrase.names, self._bodies.ids, origin, "object")
        return phrases

    def _distance_m(self) -> float:
        """How far the goal's items are from their places, all together."""
        return sum(
            float(np.linalg.norm(self._bodies.position_m(phrase.item) - self.place_m(phrase)))
            for phrase in self.phrases
            if phrase.target
        )

    def _is_released(self, item: str) -> bool:
        bodies = self._bodies
        return bool(
            bodies.is_at_rest(item)
            and self._gripper[0] >= self._open_rad
            and not bodies.touches_arm(item)
            and bodies.gap_to_gripper_m(item) > CLEARANCE_M
        )
