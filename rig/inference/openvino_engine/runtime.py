"""OpenVINO, imported with its telemetry off. Import it from here and nowhere else."""

import sys

# OpenVINO reports its own import unless this package is missing, in which case it uses a stub.
sys.modules["openvino_telemetry"] = None  # type: ignore[assignment]

import openvino as ov  # noqa: E402

__all__ = ["ov"]
