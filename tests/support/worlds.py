"""Small worlds, and rollouts in them through the real loop."""

import tomlkit

from rig.bench.config import load_bench_config
from rig.bench.connect import open_bench

FRONT = {"position_mm": [550, -270, 400], "looks_at_mm": [210, -15, 135], "width": 64, "height": 48}
BOX = {"shape": "box", "size_mm": [25, 25, 25]}
BIN = {"shape": "bin", "size_mm": [110, 110, 30], "fixed": True}
DISK = {"shape": "cylinder", "size_mm": [100, 100, 5], "fixed": True}


def write_world(folder, name="w", item=BOX, target=BIN, word="inside", **keys):
    """A world in which `item` is to be put at `target`. `keys` replace whole tables."""
    starts = [
        {"distance_mm": [160, 240], "bearing_deg": [-40, 5], "yaw_deg": [0, 360]},
        {"distance_mm": [190, 230], "bearing_deg": [40, 55]},
    ]
    world = {
        "cameras": {"front": FRONT},
        "objects": {"item": {"start": starts[0]} | item, "target": {"start": starts[1]} | target},
        "goal": {"success": f"item {word} target"},
    }
    (folder / "worlds").mkdir(exist_ok=True)
    (path := folder / "worlds" / f"{name}.toml").write_text(tomlkit.dumps(world | keys))
    return path


def open_world(folder, stack, name="w", cameras=False):
    return open_bench(load_bench_config(folder, name), stack, lockstep=True, cameras=cameras)


def rollout(bench, seed, source, ticks):
    bench.environment.reset(seed, bench.start)
    bench.loop.enable()
    frames = []
    while len(frames) < ticks and not bench.environment.step():
        frames.append(bench.loop.tick(source))
        assert frames[-1].fault is None
    return frames


def expert_score(bench, seed):
    rollout(bench, seed, bench.environment.expert(30, None), 360)
    return bench.environment.score()
