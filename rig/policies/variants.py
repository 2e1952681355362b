"""One name as several policies: every checkpoint of a training run, or every setting of a sweep."""

import itertools
from collections.abc import Collection, Sequence
from pathlib import Path

from msgspec.structs import replace

from rig.errors import Refused
from rig.files import named_files
from rig.policies.card import NamedCard, PolicyChoice
from rig.policies.training_run import checkpoints_in

MAX_VARIANTS = 1000


def with_every_checkpoint[T: PolicyChoice](names: Sequence[T], bench_folder: Path) -> list[T | str]:
    """The names, with each training run's folder replaced by its checkpoints' folders.

    A checkpoint that is given twice, as `last` and under its step, is kept once.
    """
    cards, expanded = named_files(bench_folder, "policies"), list[T | str]()
    for name in names:
        if not isinstance(name, str) or name in cards:
            expanded.append(name)
            continue
        path = Path(name).expanduser()
        if path.name == "last" and path.is_symlink():
            others = (
                Path(each).resolve() for each in names if isinstance(each, str) and each != name
            )
            if path.resolve() in others:
                continue
        steps = checkpoints_in(path)
        expanded += map(str, steps) if len(steps) > 1 or path.name == "checkpoints" else [name]
    return expanded or list(names)


def run_of(named: NamedCard) -> list[NamedCard]:
    """A card for each checkpoint of the run that a card names, or else just that card."""
    card = named.card
    steps = checkpoints_in(named.path(card.checkpoint)) if card.checkpoint else []
    return [
        NamedCard(
            f"{named.name}-{step.name}",
            replace(card, checkpoint=str(step), optimized=None),
            named.folder,
        )
        for step in steps
    ] or [named]


def swept(named: NamedCard, sweeps: Sequence[str], keys: Collection[str]) -> list[NamedCard]:
    """A card under every combination of some `KEY=A,B`, each of which is among these `keys`."""
    axes: dict[str, list[str]] = {}
    for text in sweeps:
        key, equals, values = text.removeprefix("decode.").partition("=")
        if not equals or key.strip() not in keys or key.strip() in axes:
            raise Refused(
                f"--sweep {text} is not understood.",
                f"Sweep any of {', '.join(keys)}, each once, as steps=4,8.",
            )
        axes[key.strip()] = [f"{key.strip()}={value.strip()}" for value in values.split(",")]
    choices = list(itertools.islice(itertools.product(*axes.values()), MAX_VARIANTS + 1))
    if len(choices) > MAX_VARIANTS:
        raise Refused(f"The sweep has over {MAX_VARIANTS:,} settings, which is the limit.")
    return [
        replace(
            named.overridden([f"decode.{setting}" for setting in choice]),
            name=f"{named.name}[{','.join(choice)}]" if choice else named.name,
        )
        for choice in choices
    ]
