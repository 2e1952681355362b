"""Run a learned policy on an SO-100 or SO-101 arm. docs/python.md describes what is public."""

import os
import sys
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rig.analysis.check import check
    from rig.analysis.offline.compare import compare
    from rig.analysis.report import report
    from rig.errors import Fault, Refused
    from rig.frames import Observation
    from rig.policies.card import Card
    from rig.policies.policy_object import PolicyObject
    from rig.probing.probe import probe
    from rig.recordings.reader import Dataset
    from rig.rollouts.run import run
    from rig.sessions.start import session

if sys.platform == "win32":  # OpenCV reads it on import. Without it, a webcam opens very slowly.
    os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")

__all__ = [
    "Card",
    "Dataset",
    "Fault",
    "Observation",
    "PolicyObject",
    "Refused",
    "check",
    "compare",
    "probe",
    "report",
    "run",
    "session",
]

_HOMES = {
    "Card": "policies.card",
    "Dataset": "recordings.reader",
    "Fault": "errors",
    "Observation": "frames",
    "PolicyObject": "policies.policy_object",
    "Refused": "errors",
    "check": "analysis.check",
    "compare": "analysis.offline.compare",
    "probe": "probing.probe",
    "report": "analysis.report",
    "run": "rollouts.run",
    "session": "sessions.start",
}


def __getattr__(name: str) -> object:
    """Imported on first use, so that `rig --help` and the policy process start quickly."""
    if name not in _HOMES:
        raise AttributeError(f"module 'rig' has no attribute '{name}'")
    return getattr(import_module(f"rig.{_HOMES[name]}"), name)
