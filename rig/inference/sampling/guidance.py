"""Real-time chunking: steers a flow towards what is left of the last chunk.

It follows LeRobot's "guided" mode, which takes no gradient through the network.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

import msgspec
import numpy as np

from rig.inference.sampling.draws import Convert, Floats
from rig.policies.model import Query


class RtcSettings(msgspec.Struct, frozen=True):
    """The fields of a checkpoint's `rtc_config` that shape the guidance, with their defaults."""

    mode: str = "guided"
    prefix_attention_schedule: Literal["ZEROS", "ONES", "LINEAR", "EXP"] = "LINEAR"
    max_guidance_weight: float = 10.0

    @classmethod
    def of(cls, rtc_config: dict[str, Any] | None) -> "RtcSettings":
        return msgspec.convert(rtc_config or {}, cls)

    @property
    def is_usable(self) -> bool:
        """Whether rig can follow them. The "trained" mode bounds the delay, and rig cannot."""
        return self.mode == "guided"


@dataclass(frozen=True, slots=True)
class Guidance:
    """The rows that a new chunk should begin with, normalised."""

    leftover: Floats
    delay_steps: int  # so many of them will have been played when the chunk comes
    settings: RtcSettings

    @classmethod
    def of(
        cls, query: Query, settings: RtcSettings, actions_at: Callable[[float], Floats]
    ) -> "Guidance | None":
        """A query's guidance. `actions_at` postprocesses a chunk whose values are all the same."""
        if query.leftover is None:
            return None
        # The postprocessor is a straight line for each value, so two points invert it: scaling,
        # a joint conversion and the anchor of relative actions all at once.
        zero = actions_at(0.0)
        rows = min(len(query.leftover), len(zero))
        slope, shift = 2 * (actions_at(0.5) - zero)[:rows], query.leftover[:rows] - zero[:rows]
        scaled = np.divide(shift, slope, out=np.zeros_like(slope), where=np.abs(slope) > 1e-6)
        return cls(scaled, min(query.delay_steps, rows), settings)

    def steer(
        self, field: Callable[[Any, float], Any], shape: tuple[int, ...], convert: Convert
    ) -> Callable[[Any, float], Any]:
        """The field with a pull towards the leftover, for noise of this shape."""
        rows, columns = self.leftover.shape
        padded, by_row = np.zeros(shape, np.float32), np.zeros((shape[0], 1), np.float32)
        padded[:rows, :columns], by_row[:rows, 0] = self.leftover, self._weights()
        target, weights = convert(padded), convert(by_row)

        def steered(x: Any, tau: float) -> Any:
            velocity = field(x, tau)
            missed_by = target - (x + (1 - tau) * velocity)
            return velocity + self._strength(tau) * weights * missed_by

        return steered

    def _weights(self) -> Any:
        """How firmly each row is held: wholly until the chunk comes, and then less and less."""
        ramp = np.linspace(1, 0, len(self.leftover) - self.delay_steps + 2)[1:-1]
        fading = {
            "ZEROS": 0 * ramp,
            "ONES": np.ones_like(ramp),
            "LINEAR": ramp,
            "EXP": ramp * np.expm1(ramp) / (np.e - 1),
        }[self.settings.prefix_attention_schedule]
        return np.concatenate([np.ones(self.delay_steps), fading])

    def _strength(self, tau: float) -> float:
        most = self.settings.max_guidance_weight
        if not 0 < tau < 1:
            return most if tau <= 0 else 0.0
        return min(most, ((1 - tau) ** 2 + tau**2) / (tau * (1 - tau)))
