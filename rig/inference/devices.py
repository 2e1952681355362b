"""Chooses the device that a checkpoint runs on."""

import importlib.util
import platform
import re
import shutil
import sys
from pathlib import Path

from rig.errors import Refused
from rig.policies.families import Family

NO_BFLOAT16 = "This CPU has no bfloat16, so float32 runs."


def choose_device(wanted: str | None, family: Family) -> str:
    """The device that a card asks for, or else the best. Refuses one that is not there."""
    if wanted == "cpu" or not (wanted or _may_have_accelerator()):
        return "cpu"
    if wanted == "mps" and not family.runs_on_mps:
        raise Refused("LeRobot cannot run this family on `mps`.", 'Set device = "cpu".')
    present = [each for each in _accelerators() if each != "mps" or family.runs_on_mps] + ["cpu"]
    if wanted and wanted not in present:
        raise Refused(
            f"There is no device `{wanted}` here. This machine's torch has: {', '.join(present)}.",
            "Change or remove `device` in the card, or install a build of torch for that device.",
        )
    return wanted or present[0]


def _accelerators() -> list[str]:
    """Those that torch can use, the best first. It calls an AMD card under ROCm `cuda` too."""
    if importlib.util.find_spec("torch") is None:
        return []
    import torch

    cards = torch.cuda.device_count() if torch.cuda.is_available() else 0
    found = {"cuda": cards > 0} | {f"cuda:{number}": True for number in range(cards)}
    found |= {"mps": torch.backends.mps.is_available(), "xpu": torch.xpu.is_available()}
    return [name for name, is_there in found.items() if is_there]


def _may_have_accelerator() -> bool:
    """Whether it is worth the seconds that it takes to import torch and ask."""
    if (torch := importlib.util.find_spec("torch")) is None or torch.origin is None:
        return False
    if (sys.platform, platform.machine()) == ("darwin", "arm64") or shutil.which("nvidia-smi"):
        return True
    build = Path(torch.origin).with_name("version.py")
    for_amd_or_intel = r"""(?m)^(hip|xpu)\b.*= *['"]\d|\+(rocm|xpu)"""
    return build.is_file() and bool(re.search(for_amd_or_intel, build.read_text()))
