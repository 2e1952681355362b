"""What LeRobot's server tells of its policy, and what rig makes of that."""

from typing import Annotated, Any

import msgspec

from rig.columns import Columns
from rig.errors import Refused
from rig.feature_names import STATE, camera_name
from rig.joints import SO_JOINTS, role_of
from rig.policies.card import MAX_FPS, Card
from rig.policies.clients.base import Handshake
from rig.policies.clients.lerobot_messages import Segment, Size
from rig.policies.contents import contents_of
from rig.policies.model import MAX_SIDE_PX, Description, ImageInput
from rig.policies.protocol import Served

PLAIN, GUIDED, TRAINED = "chunk", "rtc_guided", "rtc_trained"  # the server's modes

type _Text = Annotated[str, msgspec.Meta(max_length=16384)]


class Feature(msgspec.Struct, frozen=True):
    name: _Text
    shape: Annotated[tuple[Size, ...], msgspec.Meta(min_length=1, max_length=8)]
    dtype: _Text
    kind: _Text
    names: tuple[_Text, ...]
    semantics: _Text


class Capabilities(msgspec.Struct, frozen=True):
    modes: tuple[_Text, ...]
    prediction_steps: Size
    execution_steps: Size
    action_interval: Annotated[float, msgspec.Meta(gt=0)]  # in seconds
    features: Annotated[tuple[Feature, ...], msgspec.Meta(max_length=64)]
    action_feature: Feature
    language: bool = False  # it also writes text
    training_max_delay: Annotated[int, msgspec.Meta(ge=0)] = 0
    rtc_horizon: Annotated[int, msgspec.Meta(ge=0)] = 0
    model_action_dim: Size | None = None  # only where the network pads its actions
    current_observation_only: bool = True
    action_representation: _Text = "canonical"


class Limits(msgspec.Struct, frozen=True):
    max_input_chars: int


class Descriptor(msgspec.Struct, frozen=True):
    """One running server of a deployment."""

    deployment: Segment
    instance_id: Segment  # new at each start
    artifact_identity: Annotated[str, msgspec.Meta(min_length=1, max_length=256)]
    semantics: _Text
    capabilities: Capabilities
    limits: Limits
    failure: _Text | None = None

    def mode(self, rtc: bool) -> str:
        """The mode to ask for: of the kind that the card wants, or else any that rig can play."""
        for mode in (TRAINED, GUIDED, PLAIN) if rtc else (PLAIN, GUIDED, TRAINED):
            if mode in self.capabilities.modes:
                return mode
        raise Refused(f"rig knows none of its modes: {', '.join(self.capabilities.modes)[:200]}.")

    def terms(self, mode: str) -> dict[str, Any]:
        """The body of the request that opens a session."""
        offered = self.capabilities
        padded = offered.model_action_dim not in (None, offered.action_feature.shape[0])
        return {
            "expected_artifact": self.artifact_identity,
            "features": offered.features,
            "action_feature": offered.action_feature,
            "semantics": self.semantics,
            "action_interval": offered.action_interval,
            "mode": mode,
            "encoding": "jpeg",
            "required_capabilities": ["rtc_model_space_v1"] if padded and mode != PLAIN else [],
        }

    def handshake(self, mode: str) -> Handshake:
        """Describe the policy, or refuse one that rig cannot feed or play."""
        offered = self.capabilities
        fps = round(1 / offered.action_interval, 6)
        if not 1 <= fps <= MAX_FPS:
            raise Refused(f"It runs at {fps:g} steps a second, and rig plays 1 to {MAX_FPS}.")
        if not offered.current_observation_only or offered.action_representation != "canonical":
            raise Refused("It needs earlier observations, or its actions are not plain positions.")
        joints = _count_joints(offered.action_feature)
        state = next((each for each in offered.features if each.name == STATE), None)
        description = Description(
            "lerobot server",
            self.artifact_identity.removeprefix("sha256:"),
            cameras=_cameras(offered.features),
            joints=joints,
            steps=offered.execution_steps if mode == PLAIN else offered.prediction_steps,
            honours=() if mode == PLAIN else ("rtc",),
            reads_language=offered.language,
            state_size=state.shape[0] if state else None,
            state=contents_of(Columns.of(state.names if state else ())),
            action=contents_of(Columns.of(offered.action_feature.names)),
        )
        return Handshake(description, Served(Card(fps=fps)))


def _count_joints(action: Feature) -> int:
    _refuse_other_joints(action)
    if len(action.shape) != 1:
        raise Refused(f"Its actions have the shape {action.shape}, and are no list of joints.")
    return action.shape[0]


def _refuse_other_joints(feature: Feature) -> None:
    roles = tuple(role_of(name.removesuffix(".pos")) for name in feature.names)
    arms, spare = divmod(len(roles), len(SO_JOINTS))
    if all(roles) and not spare and roles != SO_JOINTS * arms:
        raise Refused(
            f"Its {feature.name} has the joints in another order: {', '.join(feature.names)}.",
            f"rig's order is {', '.join(SO_JOINTS)}.",
        )


def _cameras(features: tuple[Feature, ...]) -> dict[str, ImageInput]:
    """The image inputs. Any other input must be the state."""
    cameras = {}
    for feature in features:
        match feature.kind, feature.dtype, feature.shape:
            case "rgb", "uint8", (height, width, 3) if max(height, width) <= MAX_SIDE_PX:
                cameras[camera_name(feature.name)] = ImageInput((width, height))
            case "tensor", "float32" | "float64", (_,) if feature.name == STATE:
                _refuse_other_joints(feature)
            case _:
                raise Refused(
                    f"It needs {feature.name}, {feature.dtype} of shape {feature.shape}. rig sends "
                    f"only RGB pictures, and a list of numbers as {STATE}."
                )
    return cameras
