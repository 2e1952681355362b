"""Finds a policy's training pictures."""

from contextlib import ExitStack
from pathlib import Path

from rig.bench.config import load_bench_config
from rig.cache import lerobot_home
from rig.errors import Refused
from rig.files import HUB_ID, named_files, suggest
from rig.policies.card import NamedCard, TrainedOn
from rig.policies.training_data import (
    WORLD_PREFIX,
    trained_episodes,
    training_datasets,
    training_worlds,
)
from rig.probing.footage import DatasetFootage, Footage
from rig.recordings.layout import INFO_PATH
from rig.recordings.reader import Dataset

_REMEDY = "Give `rig probe` a --reference, or set `trained_on` in its card."


def typed_reference(spec: str, bench: Path, stack: ExitStack) -> Footage:
    """What --reference names: a dataset, or else a world."""
    worlds = named_files(bench, "worlds")
    is_world = spec.startswith(WORLD_PREFIX) or spec.lower().endswith(".toml")
    if is_world or (spec in worlds and not _is_dataset(Path(spec))):
        return _world(bench, spec.removeprefix(WORLD_PREFIX), stack)
    if not (Path(spec).expanduser().exists() or HUB_ID.fullmatch(spec)):
        raise Refused(
            f"--reference {spec} is neither a dataset nor a world.", suggest(spec, worlds)
        )
    return DatasetFootage(Dataset(spec))


def training_footage(
    named: NamedCard, bench: Path, stack: ExitStack, may_fetch: bool
) -> list[Footage]:
    """The datasets and the worlds that a policy was trained on. Refuses if one is not at hand."""
    folder = Path(named.folder)  # a card means its own bench's world, and a shipped one the shipped
    home = folder.parent if folder.name == "policies" else bench
    found = [_dataset(each, named, may_fetch) for each in training_datasets(named, named.card)]
    found += [_world(home, name, stack) for name in training_worlds(named.card)]
    if not found:
        raise Refused(f"The training data of {named.name} is not known.", _REMEDY)
    return found


def _dataset(listed: TrainedOn, named: NamedCard, may_fetch: bool) -> Footage:
    spec = listed.dataset
    folder = next(filter(_is_dataset, (named.path(spec), lerobot_home() / spec)), None)
    missing = f"The training data of {named.name}, {spec}, is not on this machine."
    if not (folder or HUB_ID.fullmatch(spec)):
        raise Refused(missing, _REMEDY)
    if not (folder or may_fetch):
        raise Refused(missing, "`rig probe` looks for it on the Hub, or takes a --reference.")
    try:
        dataset = Dataset(folder.resolve() if folder else spec)
    except Refused as error:
        raise Refused(error.finding, _REMEDY, f"{named.name} was trained on {spec}.") from None
    tasks = {episode.index: episode.task for episode in dataset.episodes}
    return DatasetFootage(dataset, trained_episodes(listed, tasks))


def _world(bench: Path, name: str, stack: ExitStack) -> Footage:
    from rig.probing.world_footage import REFERENCE_SEEDS, WorldFootage  # MuJoCo takes time

    return WorldFootage(load_bench_config(bench, name), REFERENCE_SEEDS, stack)


def _is_dataset(folder: Path) -> bool:
    return (folder.expanduser() / INFO_PATH).is_file()
