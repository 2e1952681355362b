"""`rig views`: takes the cameras' reference views again."""

from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from rig.bench.camera_check import retake
from rig.bench.config import load_bench_config
from rig.bench.connect import open_bench


@dataclass(frozen=True, slots=True)
class ViewsResult:
    views: list[Path]


def take_views(bench: Path) -> ViewsResult:
    """Save what each camera shows now. The arm must be at rest."""
    with ExitStack() as stack:
        return ViewsResult(retake(open_bench(load_bench_config(bench), stack)))
