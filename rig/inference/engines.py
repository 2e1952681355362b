"""Picks the engine that runs a card, inside the policy process.

Engines are imported late, since torch and lerobot take seconds, and may not be installed.
"""

import importlib.util
from collections.abc import Callable

from msgspec.structs import replace

from rig.errors import Refused
from rig.inference.devices import choose_device
from rig.inference.python_engine import PythonModel
from rig.inference.torch_engine import load_in_torch
from rig.policies.card import NamedCard
from rig.policies.checkpoint import Checkpoint
from rig.policies.model import Model
from rig.prompts import tell


def load_model(named: NamedCard, report: Callable[[str], None] = tell) -> Model:
    """Load a card's policy in the fastest engine that gives its actions, and `report` progress."""
    card = named.card
    if card.checkpoint is None:
        return PythonModel(named)
    checkpoint = Checkpoint.find(named)
    refuse_wrong_units(checkpoint, named)
    checkpoint.refuse_unusable()
    only_a_graph = card.optimized or (checkpoint.export and not checkpoint.has_weights)
    if only_a_graph and card.device not in (None, "cpu"):
        raise Refused(
            f'An export or an int8 model runs on the CPU, not on device "{card.device}".',
            "Remove `device`, or run the checkpoint that it was made from.",
        )
    if not only_a_graph:
        device = choose_device(card.device, checkpoint.family)
        if device.startswith("cuda") and checkpoint.family.exportable:
            eager = load_in_torch(checkpoint, device, card.precision)
            from rig.inference.torch_engine.cuda_graphs import with_cuda_graphs

            return with_cuda_graphs(eager, checkpoint, card.units)
        if device != "cpu" or not checkpoint.family.exportable or not _installed("openvino"):
            return load_in_torch(checkpoint, device, card.precision)
    from rig.inference.openvino_engine.sources import graphs_for
    from rig.inference.openvino_engine.traces import ExportFailed

    try:
        return graphs_for(named, checkpoint, report).load(card.precision)
    except ExportFailed as failure:
        remark = f"{failure.cause} So torch runs. {failure.remedy}".strip()
    model = load_in_torch(checkpoint, "cpu", card.precision)
    model.description = replace(model.description, remarks=(remark, *model.description.remarks))
    return model


def refuse_wrong_units(checkpoint: Checkpoint, named: NamedCard) -> None:
    """Refuse a card whose units its checkpoint's own files rule out."""
    if checkpoint.converts_joints and named.card.units == "legacy-degrees":
        raise Refused(
            "Its own processors convert to legacy degrees, and would do so a second time.",
            'Set units = "degrees".',
        )
    export = None if checkpoint.has_weights else checkpoint.export
    if export and export.units != named.card.units:
        raise Refused(f"It was exported in {export.units}.", f'Set units = "{export.units}".')


def _installed(library: str) -> bool:
    return importlib.util.find_spec(library) is not None
