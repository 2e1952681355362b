"""An ACT export in eight bits, made by NNCF."""

import os
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from typing import Any

from rig.errors import Refused

# Joint values and the decoder's few tokens are cheap, and hurt most by rounding.
_ALWAYS = ("decoder", "action_head", "robot_state", "latent")
_FIRST = ("backbone.conv1", "backbone.bn1", "backbone.relu", "backbone.maxpool", "layer1")
# What each attempt leaves in float32: the fastest first, and the most sensitive layers next.
ATTEMPTS = {
    "trunk and encoder": _ALWAYS,
    "trunk from stage 2, and encoder": (*_ALWAYS, *_FIRST),
    "trunk from stage 2": (*_ALWAYS, *_FIRST, "encoder"),
    "trunk from stage 3": (*_ALWAYS, *_FIRST, "encoder", "layer2"),
}


def quantize(graph: Any, samples: Sequence[list[Any]], spared: Sequence[str]) -> Any:
    os.environ["NNCF_CI"] = "1"  # its switch for telemetry
    try:
        import nncf
    except ImportError:
        raise Refused("This needs NNCF: `uv sync --extra optimize`.") from None
    nncf.disable_logging()
    advanced = nncf.AdvancedQuantizationParameters(
        # Without VNNI, sums of eight-bit products overflow. Seven-bit weights cannot.
        overflow_fix=nncf.OverflowFix.ENABLE,
        disable_bias_correction=True,  # it adds a third to a trained policy's error
    )
    names = (node.get_friendly_name() for node in graph.get_ops())
    ignored = [
        name for name in names if "model" not in name or any(part in name for part in spared)
    ]
    with redirect_stdout(sys.stderr):  # its progress bars
        return nncf.quantize(
            graph,
            nncf.Dataset(samples),
            subset_size=len(samples),
            preset=nncf.QuantizationPreset.MIXED,
            ignored_scope=nncf.IgnoredScope(names=ignored, validate=False),
            advanced_parameters=advanced,
        )
