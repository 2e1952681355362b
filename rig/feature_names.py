"""LeRobot's names for the state, the action and the cameras, in datasets and checkpoints alike."""

STATE, ACTION = "observation.state", "action"
IMAGE_PREFIX = "observation.images."


def camera_name(key: str) -> str:
    """A camera's plain name: `observation.images.wrist` is `wrist`."""
    return key.removeprefix("observation.").removeprefix("images.")
