"""Sets the precision in which torch runs a policy."""

from dataclasses import dataclass
from typing import Any

import psutil
import torch

from rig.inference.devices import NO_BFLOAT16
from rig.policies.card import Precision
from rig.policies.precision import Formats

SPARE_MEMORY = 1.5  # widening needs this many times the memory that the weights gain


@dataclass(frozen=True, slots=True)
class Arithmetic:
    """How a policy computes."""

    running: Formats  # what really runs
    own: Formats  # what LeRobot would run
    autocast: torch.dtype | None = None
    remarks: tuple[str, ...] = ()


def set_precision(policy: Any, device: str, wanted: Precision | None) -> Arithmetic:
    """Give a policy the precision that its card asks for, or leave it its own.

    A CPU without bfloat16 would emulate it several times slower, so there float32 runs.
    """
    own = _formats(policy)
    if wanted == "float32":
        _widen(policy)
        return Arithmetic(Formats.of("float32"), own)
    if device == "cpu" and own.under(wanted).floats == "bfloat16" and not _cpu_has_bfloat16():
        gain = sum(each.nbytes for each in policy.parameters() if each.dtype == torch.bfloat16)
        if SPARE_MEMORY * gain > psutil.virtual_memory().available:
            remark = (
                "This CPU emulates bfloat16, which is slow, and float32 does not fit in memory."
            )
            return Arithmetic(own, own, remarks=(remark,))
        _widen(policy)
        return Arithmetic(Formats.of("float32"), own, remarks=(NO_BFLOAT16,) if wanted else ())
    if wanted == "bfloat16" != own.floats:
        return Arithmetic(Formats.of("bfloat16"), own, torch.bfloat16)
    # On a robot, LeRobot applies `use_amp` with CUDA only.
    if policy.config.use_amp and device.startswith("cuda"):
        return Arithmetic(Formats((*own.names, "amp")), own, torch.get_autocast_dtype("cuda"))
    return Arithmetic(own, own)


def _formats(policy: Any) -> Formats:
    kinds = {str(weight.dtype).removeprefix("torch.") for weight in policy.parameters()}
    if getattr(policy.config, "use_bf16", False):  # GR00T's own autocast
        kinds.add("bfloat16")
    return Formats(tuple(sorted(kinds)))


def _widen(policy: Any) -> None:
    policy.float()
    # By these, MolmoAct2 and GR00T switch on an autocast of their own.
    for key, value in {"dtype": torch.float32, "use_bf16": False}.items():
        if getattr(policy.config, key, None):
            setattr(policy.config, key, value)


def _cpu_has_bfloat16() -> bool:
    if torch.backends.cpu.get_cpu_capability() == "AVX512":  # oneDNN would emulate it there
        return bool(torch.cpu._is_avx512_bf16_supported())
    return bool(torch.ops.mkldnn._is_mkldnn_bf16_supported())
