"""One recording as `rig list` shows it."""

from dataclasses import dataclass, field


def when(moment: str) -> str:
    """A stored time to the minute, as the clock showed it where it was recorded."""
    return moment[:16].replace("T", " ")


@dataclass(frozen=True, slots=True)
class Tally:
    successes: int
    trials: int  # that count in a report

    def __str__(self) -> str:
        return f"{self.successes} of {self.trials}"


@dataclass(frozen=True, kw_only=True)
class Entry:
    path: str
    started: str  # of its first episode, or else when its folder last changed
    date: str
    kind: str = ""  # session, run, demonstrations, or dataset for one that rig did not record
    policies: list[str] = field(default_factory=list)
    episodes: int = 0
    unscored: int = 0
    tallies: dict[str, Tally] = field(default_factory=dict)  # by policy; none while it is blind
    finished: bool = False
    blind: bool = False  # which policy played which trial is still a secret
    problem: str | None = None  # what is damaged

    @property
    def state(self) -> str:
        """Whether it is finished and what it still needs, in a few words."""
        if self.problem:
            return "damaged"
        words = ["finished" if self.finished else "unfinished", *["blind"] * self.blind]
        return ", ".join(words + [f"{self.unscored} unscored"] * bool(self.unscored))

    @property
    def results(self) -> list[str]:
        """Each policy, with its tally if it has one."""
        tallies = self.tallies
        return [f"{name} {tallies[name]}" if name in tallies else name for name in self.policies]
