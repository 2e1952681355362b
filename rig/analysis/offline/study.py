"""One comparison, from its datasets and policies to its figures."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from rig.analysis.offline.comparison import Comparison, Rules
from rig.analysis.offline.datasets import Entry, EvalDataset, Thinning, open_dataset
from rig.analysis.offline.predictor import PolicyVariant, Predictor
from rig.analysis.offline.result import CompareResult
from rig.cluster import Cluster
from rig.errors import Refused
from rig.policies.built_in import STATE_COPY
from rig.policies.identity import refuse_shared_names
from rig.policies.layout import Layout
from rig.progress import Progress, tracked
from rig.unit_names import UnitName


class Study:
    """Opens datasets and runs policies on them, setting apart those that cannot be used."""

    def __init__(self, rules: Rules, cluster: Cluster | None = None) -> None:
        self.rules = rules
        self.set_apart: dict[str, str] = {}  # datasets, with the reasons
        self.predictor = Predictor(cluster, rules.seed, self._advance)
        self._progress = Progress("")

    def open(
        self,
        entries: Sequence[Entry],
        thinning: Thinning,
        if_undecided: UnitName | None = None,
        layout: Layout | None = None,
    ) -> list[EvalDataset]:
        if self.rules.own_units and len(entries) > 1:
            raise Refused("--units dataset keeps one dataset's units, and here are several.")
        names = Counter(entry.name or str(Path(entry.path).resolve()) for entry in entries)
        if repeated := [name for name, count in names.items() if count > 1]:
            raise Refused(f"{repeated[0]} is listed twice, and its frames would count twice.")
        sources = []
        for entry in tracked(entries, "Reading the datasets"):
            try:
                sources.append(
                    open_dataset(entry, thinning, self.rules.own_units, if_undecided, layout)
                )
            except Refused as error:
                self.set_apart[entry.name or entry.path] = str(error)
        return self._usable(sources)

    def compare(
        self, sources: Sequence[EvalDataset], variants: Sequence[PolicyVariant]
    ) -> Comparison:
        refuse_shared_names([STATE_COPY, *(variant.name for variant in variants)])
        frames = sum(len(pick.frames) for source in sources for pick in source.picks)
        for number, variant in enumerate(variants, 1):
            among = f" ({number} of {len(variants)})" * (len(variants) > 1)
            with Progress(f"Asking {variant.name}{among}", frames) as self._progress:
                self.set_apart |= self.predictor.fill(variant, sources)
            sources = self._usable(sources)  # for all, so that all see the same frames
        return Comparison(sources, variants, self.predictor.cache, self.rules)

    def result(self, comparison: Comparison) -> CompareResult:
        return comparison.result(self.set_apart, self.predictor.computed)

    def close(self) -> None:
        self.predictor.close()

    def _usable(self, sources: Sequence[EvalDataset]) -> list[EvalDataset]:
        if usable := [source for source in sources if source.name not in self.set_apart]:
            return usable
        listed = "".join(f"\n{name}: {reason}" for name, reason in self.set_apart.items())
        raise Refused(f"No dataset is left to compare on.{listed}")

    def _advance(self, frames: int, computed: bool) -> None:
        """Count frames as done. Cached ones come off the total, to keep the time left honest."""
        if computed:
            self._progress.advance(frames)
        else:
            self._progress.total = (self._progress.total or 0) - frames
