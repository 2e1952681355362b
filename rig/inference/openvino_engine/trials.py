"""Builds a policy in any mix of precisions, for the search of `rig policy optimize`."""

import hashlib
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from rig.inference.openvino_engine.compiled import CompiledStage
from rig.inference.openvino_engine.graphs import Graphs
from rig.inference.openvino_engine.int8 import quantize
from rig.inference.openvino_engine.mix import Mix
from rig.inference.openvino_engine.ranges import WatchedStage
from rig.inference.staged.model import Stage, StagedModel
from rig.policies.card import Precision
from rig.policies.model import Query
from rig.policies.precision import Formats


class Calibrated:
    """A policy's exact graphs, with the ranges that their layers met in some queries."""

    def __init__(self, graphs: Graphs, queries: Iterable[Query], floats: Precision) -> None:
        self._graphs, self.floats = graphs, floats
        watched = {
            name: WatchedStage(graphs.read(name), self.floats) for name in graphs.stage_names
        }
        model = graphs.model(watched, Formats.of(self.floats))
        for query in queries:
            model.predict(query)
        self._ranges = {name: stage.ranges for name, stage in watched.items()}
        self.multiplications = {  # by stage and layer
            (name, layer): count
            for name, stage in watched.items()
            for layer, count in stage.multiplications.items()
        }
        self._exact: dict[str, Stage] = {}

    def graph(self, mix: Mix, stage: str) -> Any:
        """A stage's graph, with the int8 layers of a mix."""
        graph = self._graphs.read(stage)
        quantize(graph, mix.layers_in("int8", stage), self._ranges[stage])
        return graph

    def model(self, mix: Mix) -> StagedModel:
        """The policy as it would run after being saved in a mix."""
        stages = {name: self._stage(mix, name) for name in self._graphs.stage_names}
        return self._graphs.model(stages, mix.precision)

    def with_int8_in(self, stage: str = "", layer: str = "") -> StagedModel:
        """The policy in float32, but for one layer. Its other stages remember their answers."""
        self._exact = self._exact or {
            name: _Remembering(self._stage(Mix(), name)) for name in self._graphs.stage_names
        }
        changed = {stage: self._stage(Mix({stage: {layer: "int8"}}), stage)} if stage else {}
        return self._graphs.model(self._exact | changed, Formats.of("float32", has_int8=True))

    def _stage(self, mix: Mix, name: str) -> Stage:
        return CompiledStage(self.graph(mix, name), mix.floats, mix.layers_in("float32", name))


class _Remembering:
    """Answers from memory where it can. It keeps its first answers, which are the exact ones."""

    KEPT = 32

    def __init__(self, stage: Stage) -> None:
        self._stage, self._answers = stage, dict[bytes, Sequence[Any]]()

    def __call__(self, *inputs: Any) -> Sequence[Any]:
        key = hashlib.sha256(b"".join(np.asarray(each).tobytes() for each in inputs)).digest()
        answer = self._answers.get(key) or self._stage(*inputs)
        if len(self._answers) < self.KEPT:
            self._answers[key] = answer
        return answer
