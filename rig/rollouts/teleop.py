"""`rig teleop`: the follower follows the leader, and nothing is recorded."""

import math
from dataclasses import dataclass

from rig.console.choices import FINISH
from rig.console.operator import Prompt
from rig.control.leader import LeaderSource
from rig.options import check_seconds, check_seed
from rig.rollouts.launch import ArmResult, BenchOptions, launch
from rig.rollouts.supervisor import Shutdown, Supervisor


@dataclass(frozen=True, kw_only=True)
class TeleopOptions(BenchOptions):
    seconds: float | None = None
    seed: int = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        check_seconds(self.seconds)
        check_seed(self.seed)


@dataclass(frozen=True, kw_only=True)
class TeleopResult(ArmResult):
    events: dict[str, int]


def teleoperate(options: TeleopOptions) -> TeleopResult:
    """Make the follower follow the leader, until the operator finishes or time is up."""
    with launch(options) as opened:
        supervisor = opened.supervise(opened.open_bench(leader=True, cameras=options.shows_cameras))
        result = opened.finish(follow_leader(supervisor, options))
    return TeleopResult(**vars(result), events=supervisor.take_events())


def follow_leader(supervisor: Supervisor, options: TeleopOptions) -> Shutdown:
    leader = supervisor.bench.leader
    assert leader

    def job(resumed: bool) -> None:
        supervisor.begin_scene(options.seed, travel=False)
        prompt = Prompt("following", "Following the leader", (FINISH,))
        supervisor.follow(LeaderSource(leader), prompt, options.seconds or math.inf)

    return supervisor.drive(job)
