"""An ACT export in eight bits, made by NNCF."""

import os
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from typing import Any

from rig.errors import Refused
from rig.policies.openvino_runtime import ov


def quantize(graph: Any, samples: Sequence[list[Any]]) -> Any:
    os.environ["NNCF_CI"] = "1"  # its switch for telemetry
    try:
        import nncf
    except ImportError:
        raise Refused("This needs NNCF: `uv sync --extra optimize`.") from None
    nncf.disable_logging()
    # Without VNNI, sums of eight-bit products overflow. Seven-bit weights cannot, and run as fast.
    advanced = nncf.AdvancedQuantizationParameters(overflow_fix=nncf.OverflowFix.ENABLE)
    with redirect_stdout(sys.stderr):  # its progress bars
        return nncf.quantize(
            graph,
            nncf.Dataset(samples),
            subset_size=len(samples),
            preset=nncf.QuantizationPreset.MIXED,
            ignored_scope=nncf.IgnoredScope(names=_not_pictures(graph), validate=False),
            advanced_parameters=advanced,
        )


def _not_pictures(graph: Any) -> list[str]:
    """What handles joint values or the decoder's few tokens: cheap, and hurt most by rounding."""
    assert isinstance(graph, ov.Model)
    parts = ("decoder", "action_head", "robot_state", "latent")
    return [
        name
        for node in graph.get_ops()
        if any(part in (name := node.get_friendly_name()) for part in parts)
        or not (name := node.get_friendly_name()).count("model")
    ]
