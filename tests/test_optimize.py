"""The search for a mix of precisions, on the shipped policy, whose weights are really trained."""

import numpy as np
import pytest

from rig.errors import Refused
from rig.files import file_hash
from rig.frames import Observation
from rig.inference.engines import load_model
from rig.inference.openvino_engine.mix import Mix
from rig.inference.openvino_engine.runtime import ov
from rig.pictures import fit
from rig.policies.card import load_card
from rig.policies.model import Query
from rig.tuning.export import exportable
from rig.tuning.ladder import ladder
from rig.tuning.mix_search import MixSearch


def queries(seed, count):
    random = np.random.default_rng(seed)

    def picture():
        return fit(random.integers(60, 200, (6, 8, 3), np.uint8), (128, 96))

    pose = np.array([0, -35, 20, 85, 0, 30.0])
    return [
        Query((Observation(random.normal(pose, 3), {"wrist": picture(), "front": picture()}, ""),))
        for _ in range(count)
    ]


def test_the_search_meets_a_bound_that_int8_alone_misses_and_saves_just_that(tmp_path):
    named, held_out = load_card("act_bc", tmp_path), queries(1, 6)
    search = MixSearch(exportable(named), queries(0, 12), held_out, np.ones(6))
    all_int8 = search.best(np.inf)
    bound_deg = all_int8.likely_worst_deg / 2
    best = search.best(bound_deg)
    assert best.is_within(bound_deg) and 0 < best.mix.count("int8") < all_int8.mix.count("int8")

    search.save(best.mix, tmp_path / "mix")
    tuned = named.overridden([f"optimized={tmp_path / 'mix'}"])
    got, wanted = (
        np.array([model.predict(query).actions for query in held_out])
        for model in map(load_model, (tuned, named))
    )
    assert np.abs(got - wanted) == pytest.approx(best.error_deg, abs=1e-3)
    with (tmp_path / "mix/model.bin").open("r+b") as file:
        file.write(b"damage")
    with pytest.raises(Refused, match="no int8 model of this checkpoint"):
        load_model(tuned)


def test_a_model_without_a_mix_runs_as_the_first_release_ran_it(tmp_path):
    named = load_card("act_bc", tmp_path)
    graphs = exportable(named)
    (graph := graphs.read("model")).set_rt_info(graphs.weights_hash, "weights_hash")
    ov.save_model(graph, tmp_path / "old/model.xml", compress_to_fp16=False)
    old, (query,) = load_model(named.overridden([f"optimized={tmp_path / 'old'}"])), queries(0, 1)
    assert old.description.precision == "int8"
    assert old.description.weights_hash == file_hash(tmp_path / "old/model.bin").hex()
    assert np.array_equal(old.predict(query).actions, load_model(named).predict(query).actions)


def test_the_ladder_first_raises_what_removes_the_most_error_for_its_time():
    frail, large, sturdy = ("model", "frail"), ("model", "large"), ("model", "sturdy")
    errors, work = {frail: 1.0, large: 2.0, sturdy: 1e-6}, {frail: 1, large: 20, sturdy: 20}

    def rungs(floats, today):
        return [[*mix.layers["model"].values()] for mix in ladder(errors, work, floats, today)]

    assert rungs("bfloat16", "float32") == [
        ["bfloat16", "int8", "int8"],
        ["bfloat16", "bfloat16", "int8"],
        ["float32", "bfloat16", "int8"],
        ["float32", "float32", "int8"],
        ["float32", "float32", "bfloat16"],
    ]
    assert len(rungs("bfloat16", "bfloat16")) == 3  # the next would be slower than today
    assert rungs("float32", "float32") == [
        ["float32", "int8", "int8"],
        ["float32", "float32", "int8"],
    ]
    assert str(Mix({"model": {"frail": "bfloat16"}}, "bfloat16").precision) == "bfloat16"
