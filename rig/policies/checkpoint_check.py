"""Refuses, by name, the settings, inputs and processor steps that rig cannot run as trained."""

import re
from typing import Any

from rig.columns import Columns
from rig.errors import Refused
from rig.policies.checkpoint_settings import CONFIG, CheckpointSettings
from rig.policies.contents import contents_of, poses_by_name
from rig.policies.families import FAMILIES
from rig.policies.installed_lerobot import has_plugins, installed_lerobot
from rig.policies.model import Contents


def _each(reason: str, names: str) -> dict[str, str]:
    return dict.fromkeys(names.split(), reason)


# Why a setting must not be on.
REFUSED_SETTINGS = (
    _each(
        "converts the joints of an ALOHA robot", "adapt_to_pi_aloha use_delta_joint_actions_aloha"
    )
    | _each(
        "needs a memory of every frame, which rig does not keep for it",
        "use_visual_memory use_proprioceptive_memory",
    )
    | _each("reads its domain from an input that a bench does not have", "domain_feature_key")
)
REFUSED_STEPS = (
    _each(
        "works with end-effector poses, and rig sends joint positions only",
        """map_tensor_to_delta_action_dict map_delta_action_to_robot_action
        xvla_rotation_6d_to_axis_angle cosmos3_libero_action_processor g05_libero_gripper""",
    )
    | _each(
        "needs a simulator, a teleoperator or a reward",
        """libero_processor isaaclab_arena_processor gamepad_to_base_action keyboard_to_base_action
        add_teleop_action_as_complementary_data add_teleop_action_as_info time_limit_processor
        gym_hil_adapter_processor gripper_penalty_processor intervention_action_processor
        reward_classifier_processor""",
    )
    | _each(
        "passes actions in the form of a robot or a simulator, and not of a policy",
        """robot_action_to_policy_action_processor policy_action_to_robot_action_processor
        torch2numpy_action_processor numpy2torch_action_processor hold_uncommanded_joints""",
    )
    | _each(
        "keeps a history of every tick, and rig asks for whole chunks",
        "flux3_observation_history_normalizer flux3_action_history_unnormalizer",
    )
    | _each("distorts pictures at random, for training", "image_augmentation_processor")
)
# How many joint positions each of X-VLA's modes gives. Its mode `auto` fits any robot.
XVLA_JOINTS = {"so101_bimanual": 12, "joint": 14, "franka_joint7": 7}
XVLA_POSE_VALUES = 20  # in its modes that end in ee6d
_NO_CODE = "rig runs no code that a checkpoint names. Load it in a `python` policy of your own."
_ONLY_FOR_TRAINING = ("optimizer_", "scheduler_")


def refuse_settings(settings: CheckpointSettings) -> None:
    """Refuse a checkpoint for whatever its JSON files show."""
    _refuse_type(settings)
    _refuse_inputs(settings)
    _refuse_actions(settings)
    for key, reason in REFUSED_SETTINGS.items():
        if settings.config.get(key):
            raise Refused(f"With `{key}` in its {CONFIG}, it {reason}.")
    _refuse_contradictions(settings)
    _refuse_steps(settings)
    if unknown := _unknown_fields(settings) & loadable_config(settings).keys():
        raise Refused(
            f"Its {CONFIG} has settings that the installed LeRobot does not know: "
            f"{', '.join(sorted(unknown))}. Without them it might not act as it was trained.",
            "It is from a fork, or from another release. Install the LeRobot that trained it.",
        )


def action_contents(settings: CheckpointSettings) -> Contents:
    """What a checkpoint's names and modes say that its actions hold."""
    config, steps = settings.config, settings.processor_steps
    modes = [config.get("control_mode"), *(step.config.get("control_mode") for step in steps)]
    if settings.type == "xvla":
        modes.append(config.get("action_mode", "ee6d"))
    names = settings.action_names
    parts = contents_of(Columns.of(names)).parts if len(names) == settings.joints else ()
    return Contents(parts, poses_by_name([*names, *map(str, modes)]))


def loadable_config(settings: CheckpointSettings) -> dict[str, Any]:
    """Its configuration, without the optimiser's settings that LeRobot does not know."""
    idle = {key for key in _unknown_fields(settings) if key.startswith(_ONLY_FOR_TRAINING)}
    return {key: value for key, value in settings.config.items() if key not in idle}


def _unknown_fields(settings: CheckpointSettings) -> set[str]:
    if settings.type not in FAMILIES or not (lerobot := installed_lerobot()):
        return set()
    return settings.config.keys() - lerobot.config_fields(settings.type)


def _refuse_type(settings: CheckpointSettings) -> None:
    config, lerobot = settings.config, installed_lerobot()
    if settings.type == "pi0fast":
        raise Refused(
            "It is too old: LeRobot retired the policy type `pi0fast`, and its successor "
            "`pi0_fast` is another model.",
            "Train it again with today's LeRobot.",
        )
    if settings.type == "pi0_fast":
        raise Refused("Its `action_tokenizer_name` loads only with `trust_remote_code`.", _NO_CODE)
    if settings.type == "groot" and (
        re.search(r"gr00t[-_]n1\.5", str(config.get("base_model_path")), re.IGNORECASE)
        or config.get("tokenizer_assets_repo")
        or settings.has_step("groot_eagle_encode_v3")
    ):
        raise Refused(
            "It is a GR00T N1.5, which LeRobot dropped after its release 0.5.1.",
            "Fine-tune GR00T N1.7 in its place.",
        )
    if lerobot and settings.type not in lerobot.types and not has_plugins():
        raise Refused(f"LeRobot knows no policy type `{settings.type}`.", "Install its plugin.")


def _refuse_inputs(settings: CheckpointSettings) -> None:
    for key, feature in settings.common.input_features.items():
        shape = feature.shape
        if feature.type == "VISUAL" and not (len(shape) == 3 and 3 in (shape[0], shape[2])):
            is_depth = len(shape) == 2 or 1 in (shape[0], shape[-1])
            what = "a depth map or another picture of one channel" if is_depth else "no RGB picture"
            raise Refused(
                f"Its input {key}, of shape {list(shape)}, is {what}. rig's cameras give only RGB."
            )
        if feature.type == "ENV" and settings.family.reads_environment:
            raise Refused(
                f"Its input {key} is the state of an environment, which a bench cannot measure."
            )


def _refuse_actions(settings: CheckpointSettings) -> None:
    config = settings.config
    if steps := poses_by_name([step.registry_name for step in settings.processor_steps]):
        raise Refused(
            f"Its processors move a robot's end effector themselves ({steps}), which rig does "
            "for a policy."
        )
    for key, value in {"embodiment_tag": "libero_sim", "action_decode_transform": "libero"}.items():
        if config.get(key) == value:
            raise Refused(f"With `{key}` = {value}, its actions are end-effector moves in LIBERO.")
    if settings.type == "xvla":
        mode = str(config.get("action_mode", "ee6d")).lower()
        values = XVLA_POSE_VALUES if mode.endswith("ee6d") else XVLA_JOINTS.get(mode)
        if mode != "auto" and values != settings.joints:
            gives = "values that rig does not know"
            if mode in XVLA_JOINTS or mode.endswith("ee6d"):
                gives = (
                    f"{XVLA_JOINTS[mode]} joints" if mode in XVLA_JOINTS else "end-effector poses"
                )
            raise Refused(
                f"Its `action_mode` is {mode}, which gives {gives}, and not the positions of "
                f"its {settings.joints} joints.",
                "Train it with --policy.action_mode=auto.",
            )


def _refuse_contradictions(settings: CheckpointSettings) -> None:
    """Refuse the mistakes that are made in editing a config.json, as LeRobot would."""
    config = settings.common
    played = config.n_action_steps or 1
    if settings.type in FAMILIES and played > (config.chunk_size or played):
        raise Refused(f"Its `n_action_steps` is {played}, which is more than its `chunk_size`.")
    if settings.type == "act" and settings.ensemble_decay is not None and played > 1:
        raise Refused(
            f"It has a `temporal_ensemble_coeff`, and its `n_action_steps` is {played}.",
            f"Ensembling asks at every step, so set n_action_steps to 1 in its {CONFIG}.",
        )
    if settings.type == "act" and config.n_obs_steps != 1:
        raise Refused(f"Its `n_obs_steps` is {config.n_obs_steps}, and ACT has no history.")


def _refuse_steps(settings: CheckpointSettings) -> None:
    lerobot = installed_lerobot() if settings.type in FAMILIES else None
    for step in settings.processor_steps:
        name = step.registry_name or step.class_path
        if reason := REFUSED_STEPS.get(name):
            raise Refused(f"Its processor step `{name}` {reason}.")
        is_foreign = not step.registry_name and not name.startswith("lerobot.")
        if is_foreign or step.config.get("trust_remote_code"):
            raise Refused(f"Its processor step `{name}` needs `trust_remote_code`.", _NO_CODE)
        if step.registry_name and lerobot and name not in lerobot.steps and not has_plugins():
            raise Refused(
                f"The installed LeRobot knows no processor step `{name}`.",
                "Install the LeRobot that trained it, or its plugin.",
            )
