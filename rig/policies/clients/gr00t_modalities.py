"""What the keys in a GR00T server's modality configuration hold."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from rig.column_names import side_of, words_of
from rig.errors import Fault
from rig.policies.contents import named_parts, poses_by_name
from rig.policies.layout import PartKind
from rig.policies.model import Contents


class ActionConfig(msgspec.Struct, frozen=True):
    """How one action key was learnt. Each enumeration travels as its name, or as its value."""

    rep: Any = ""
    type: Any = ""
    format: Any = ""
    state_key: str | None = None  # the state that it is relative to, if not its namesake

    @property
    def is_pose(self) -> bool:
        return "eef" in (text := str(self.type).lower()) and "non" not in text

    @property
    def pose_kind(self) -> PartKind | None:
        text = str(self.format).lower()
        return "ee_rot6d" if "rot6d" in text else "ee_rotvec" if "rotvec" in text else None


class Modality(msgspec.Struct, frozen=True):
    modality_keys: list[str]
    delta_indices: list[int]
    action_configs: list[ActionConfig] | None = None

    @classmethod
    def of(cls, wrapped: dict[str, Any]) -> "Modality":
        fields = wrapped["as_json"]
        return msgspec.convert(json.loads(fields) if isinstance(fields, str) else fields, cls)

    @property
    def configs(self) -> dict[str, ActionConfig]:
        return dict(zip(self.modality_keys, self.action_configs or (), strict=False))

    def has_rep(self, rep: str) -> bool:
        return any(rep in str(config.rep).lower() for config in self.configs.values())


def describe(state: Modality, action: Modality) -> tuple[Contents, Contents]:
    """What the state and the action hold. A state's pose has the form of the action's."""
    poses = {key: config for key, config in action.configs.items() if config.is_pose}
    anchors = {config.state_key or key: config for key, config in poses.items()}
    told = _contents(action.modality_keys, poses)
    if action.has_rep("delta"):  # the server leaves these as they are, and they can mean anything
        told = Contents(poses=told.poses)
    return _contents(state.modality_keys, anchors), told


def _contents(keys: Sequence[str], poses: Mapping[str, ActionConfig]) -> Contents:
    kinds = [poses[key].pose_kind if key in poses else _kind_by_name(key) for key in keys]
    found = [(side_of(key), kind) for key, kind in zip(keys, kinds, strict=True) if kind]
    # Without a key for the gripper, that of the arm may hold it too.
    is_clear = len(found) == len(keys) and ("gripper" in kinds or "arm" not in kinds)
    evidence = ", ".join(key[:80] for key in keys if key in poses or poses_by_name([key]))
    return Contents(named_parts(found) if is_clear else (), evidence)


def _kind_by_name(key: str) -> PartKind | None:
    words = {*words_of(key)} - {"left", "right", "single", "pos", "position", "positions"}
    if words & {"rot6d", "9d"}:
        return "ee_rot6d"
    if "rotvec" in words:
        return "ee_rotvec"
    if words & {"load", "loads"} and "gripper" not in words:
        return "load"
    if words in ({"gripper"}, {"ee", "gripper"}):
        return "gripper"
    return "arm" if words and words <= {"arm", "joint", "joints"} else None


def even_widths(keys: Sequence[str], values: int) -> list[int]:
    """The widths of keys that hold joints. A gripper takes one, and arms share the rest."""
    grippers = sum("gripper" in key for key in keys)
    arm, spare = divmod(values - grippers, max(1, len(keys) - grippers))
    if spare or arm < 1:
        raise undivided(keys, values)
    return [1 if "gripper" in key else arm for key in keys]


def undivided(keys: Sequence[str], values: int) -> Fault:
    return Fault(
        "policy",
        f"A state of {values} values does not divide among {', '.join(keys)}.",
        "Give the width of each in its card, as `widths = { KEY = 3, ... }` under [options].",
    )
