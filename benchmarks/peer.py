"""Stock `lerobot-rollout`, given a camera that plays a video file as rig's does."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lerobot.cameras import Camera, CameraConfig
from lerobot.scripts import lerobot_rollout

from benchmarks import clock_policy
from rig.clock import RealClock
from rig.hardware.camera import CaptureThread
from rig.hardware.feeds import VideoFeed


@CameraConfig.register_subclass("footage")
@dataclass
class FootageConfig(CameraConfig):
    path: str


class Footage(Camera):
    is_connected = False

    def __init__(self, config: FootageConfig) -> None:
        super().__init__(config)
        self._feed = VideoFeed(Path(config.path), None, None, RealClock())

    @staticmethod
    def find_cameras() -> list[Any]:
        return []

    def connect(self, warmup: bool = True) -> None:
        self._thread = CaptureThread("footage", self._feed, RealClock(), 0)
        self._thread.wait_ready()
        self.is_connected = True

    def read(self, *_: Any, **__: Any) -> Any:
        return self._thread.latest().pixels

    async_read = read_latest = read

    def disconnect(self) -> None:
        self._thread.close()
        self.is_connected = False


def main() -> None:
    """With CLOCK_POLICY_S set, ACT's forward pass is the clock policy, on unscaled values."""
    if seconds := os.environ.get("CLOCK_POLICY_S"):
        import torch
        from lerobot.policies.act.modeling_act import ACTPolicy

        def predict(policy: Any, batch: Any, **_: Any) -> Any:
            rows = clock_policy.plan(batch["observation.state"][0].numpy(), float(seconds))
            return torch.tensor(rows)[None]

        ACTPolicy.predict_action_chunk = predict
    lerobot_rollout.main()
