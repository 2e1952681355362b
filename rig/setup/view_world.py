"""`rig world view`: draws a world's scenes, and tries the floor and the expert in them."""

from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from rig.analysis.figures import STILL_CM
from rig.bench.config import load_bench_config
from rig.bench.connect import Bench, open_bench
from rig.control.source import Hold, Source
from rig.errors import Refused
from rig.files import parse_numbers
from rig.frames import Image
from rig.pictures import side_by_side, write_picture
from rig.progress import tracked
from rig.recordings.notes import Score
from rig.sim.world_file import DEFAULT_WORLD

MAX_SEEDS, MAX_DRAWN = 1000, 12
HOLD_S = 1.0


@dataclass(frozen=True, kw_only=True)
class ViewOptions:
    world: str | None = None  # by default the bench's own
    seeds: str = "0-3"
    out: Path | None = None
    bench: Path = Path()


@dataclass(frozen=True, slots=True)
class SceneCheck:
    seed: int
    contact_at_reset: bool
    floor_at_zero: bool  # an arm that holds still neither succeeds nor makes progress
    expert: bool | None  # whether `scripted` succeeds, if the goal is of its kind
    expert_got_to: str = ""  # what ended a failure, or else how far it came


@dataclass(frozen=True, slots=True)
class WorldView:
    world: str
    hash: str
    picture: Path
    scenes: list[SceneCheck]

    @property
    def valid(self) -> bool:
        return all(each.floor_at_zero and not each.contact_at_reset for each in self.scenes)


def view_world(options: ViewOptions) -> WorldView:
    """Check each seed's scene, and draw the first few as every camera sees them begin."""
    if len(seeds := parse_numbers(options.seeds)) > MAX_SEEDS:
        raise Refused(f"--seeds lists {len(seeds):,}, and the limit is {MAX_SEEDS:,}.")
    config = load_bench_config(options.bench, options.world)
    config = config if config.world else load_bench_config(options.bench, DEFAULT_WORLD)
    assert config.world
    if not config.settings.cameras:
        raise config.world.refusal("cameras", "is empty, so there is nothing to draw.")
    path = options.out or options.bench / "worlds" / f"{config.world.name}.view.png"
    with ExitStack() as stack:
        bench = open_bench(config, stack, lockstep=True)
        write_picture(path, np.vstack([_draw(bench, seed) for seed in seeds[:MAX_DRAWN]]))
        blind = open_bench(config, stack, lockstep=True, cameras=False)
        scenes = [_check(blind, seed) for seed in tracked(seeds, "Trying the scenes")]
    return WorldView(config.world.name, config.world.info.hash, path, scenes)


def _begin(bench: Bench, seed: int) -> None:
    assert bench.start is not None
    bench.environment.reset(seed, bench.start)
    bench.loop.enable()


def _draw(bench: Bench, seed: int) -> Image:
    _begin(bench, seed)
    return side_by_side(
        {f"{name}, seed {seed}": each for name, each in bench.observe("").images.items()}
    )


def _check(bench: Bench, seed: int) -> SceneCheck:
    held, _ = _play(bench, seed, Hold(), HOLD_S)
    at_zero = not held.success and abs(held.progress_cm) < STILL_CM
    try:
        expert = bench.environment.expert(bench.loop.limits.fps, None)
    except Refused:
        return SceneCheck(seed, held.strike_at_reset, at_zero, None)
    score, fault = _play(bench, seed, expert, bench.environment.default_seconds)
    got_to = "" if score.success else fault or _shortfall(score)
    return SceneCheck(seed, held.strike_at_reset, at_zero, score.success, got_to)


def _shortfall(score: Score) -> str:
    if not score.contact:
        return "it never touched the item, which may be out of reach"
    if score.stage < score.stages:
        return f"it did not reach `{[*score.metrics][score.stage]}`"
    return f"it brought the item {score.best_progress_cm:.0f} cm nearer"


def _play(bench: Bench, seed: int, source: Source, seconds: float) -> tuple[Score, str | None]:
    _begin(bench, seed)
    fault = None
    for _ in range(round(seconds * bench.loop.limits.fps)):
        if (fault := bench.loop.tick(source).fault) or bench.environment.step():
            break
    score = bench.environment.score()
    assert score
    return score, fault.label if fault else None
