"""`rig world new`: writes a world's file, with a comment on each key."""

from dataclasses import dataclass
from pathlib import Path

from rig.errors import Refused
from rig.files import read_typed, refuse_odd_name, write_atomically
from rig.sim.world_file import load_world

TEMPLATE = Path(__file__).with_suffix(".toml")


@dataclass(frozen=True, slots=True)
class NewWorld:
    world: Path


def new_world(name: str, bench: Path, like: str | None = None) -> NewWorld:
    """Write worlds/NAME.toml from the template, or as a copy of the world `like`."""
    refuse_odd_name(name := name.removesuffix(".toml"))
    if not bench.is_dir():
        raise Refused(f"There is no folder {bench}.")
    if (path := bench / "worlds" / f"{name}.toml").exists():
        raise Refused(f"{path} is there already.", "Edit it, or give another name.")
    text = TEMPLATE.read_text().replace("NAME", name)
    if like:
        original = load_world(bench, like)
        if original.files and original.path.parent != path.parent.absolute():
            raise Refused(
                f"{original.path} names files that lie beside it.",
                f"Copy it to {path} yourself, with those files.",
            )
        text = read_typed(original.path)
    write_atomically(path, text.encode())
    return NewWorld(path)
