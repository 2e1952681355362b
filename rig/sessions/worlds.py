"""The simulated world of each of a plan's conditions."""

from rig.bench.connect import Bench
from rig.errors import Refused
from rig.sessions.plan import Plan
from rig.sim.world_file import WorldFile


def condition_worlds(plan: Plan, bench: Bench) -> list[WorldFile | None]:
    """Each condition's world, checked before any trial. At a real table there is none."""
    if not (file := bench.config.world):
        return [None] * len(plan.conditions)
    worlds: list[WorldFile | None] = []
    for condition in plan.conditions:
        origin = f"The `world` of condition `{condition.name}`"
        worlds.append(changed := file.changed(condition.world, origin))
        if changed is not file:
            before, after = _bench_keys(file), _bench_keys(changed)
            for key in (key for key in before if before[key] != after[key]):
                raise Refused(
                    f"{origin} changes {key}, which all trials of a session share.",
                    "Hold a session in each world.",
                )
            try:
                bench.environment.check(changed)
            except Refused as error:
                raise error.as_refusal(f"{origin} cannot be played.") from None
    return worlds


def _bench_keys(file: WorldFile) -> dict[str, object]:
    keys = file.keys
    cameras = keys.cameras_of(["left", "right"])
    return {
        "`arm.model`": keys.arm.model,
        "`arm.bases`": keys.arm.bases,
        "`arm.start`": keys.arm.start,
        "`seconds`": keys.seconds,
        "the cameras' names or sizes": {n: (c.width, c.height) for n, (_, c) in cameras.items()},
        "the number of `goal.stages`": len(keys.goal.stages),
    }
