"""OpenVINO, imported with its telemetry off. Import it from here and nowhere else."""

import os
import sys

from rig.errors import Refused

# OpenVINO reports its own import unless this package is missing, in which case it uses a stub.
sys.modules["openvino_telemetry"] = None  # type: ignore[assignment]
# OpenVINO's kernels obey oneDNN's limit, but its choice of a precision would not.
if limit := os.environ.get("ONEDNN_MAX_CPU_ISA"):
    os.environ.setdefault("OV_CPU_MAX_ISA", limit)

try:
    import openvino as ov
    import openvino.passes  # noqa: F401
except ModuleNotFoundError:
    raise Refused("This needs OpenVINO, which has no build for this system.") from None

__all__ = ["ov"]
