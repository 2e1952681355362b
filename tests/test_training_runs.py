"""The folder of a training run, as all its checkpoints."""

import json
import shutil
from pathlib import Path

import pytest

from tests.support.benches import RED, SMALL_SIM
from tests.support.browser import opened
from tests.support.checkpoints import TINY_ACT, make_act
from tests.support.data import coloured
from tests.support.datasets import wander, write_dataset

STEPS = ("000100", "000200")


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    run = tmp_path_factory.mktemp("trained")
    for number, step in enumerate(STEPS):
        folder = run / "checkpoints" / step / "pretrained_model"
        make_act(
            folder, cameras=("front",), size=(32, 24), **TINY_ACT | {"n_heads": 2 + 2 * number}
        )
        data = {"repo_id": "me/cubes", "eval_split": 0.3, "exclude_episodes": [0]}
        (folder / "train_config.json").write_text(json.dumps({"dataset": data}))
    (run / "checkpoints/last").symlink_to(STEPS[-1])
    return run


@pytest.fixture(autouse=True)
def _copied(tmp_path, trained):
    shutil.copytree(trained, tmp_path / "run", symlinks=True)


def test_compare_takes_a_run_or_a_shells_list_and_reads_what_it_was_trained_on(tmp_path, rig):
    pictures = {"front": lambda n: coloured(RED, 40)}
    write_dataset(tmp_path / "me/cubes", [wander(seed) for seed in range(4)], pictures=pictures)
    command = ("compare", "me/cubes", "--units", "degrees", "--stride", 20, "--json")
    result = rig(*command, "--policy", "run", "--html", "page.html").json
    assert [figures["step"] for figures in result["policies"].values()] == [100, 200, None]
    assert result["split_frames"] == {"pooled": 8, "clean": 4, "contaminated": 4}
    with opened(tmp_path / "page.html") as page:
        assert "by training step" in page.inner_text("body")
    listed = rig(*command, "--policy", *sorted(Path("run/checkpoints").iterdir())).json
    assert listed["policies"] == result["policies"] and not listed["set_apart"]


def test_a_session_chooses_among_a_runs_checkpoints_and_plots_them_by_step(tmp_path, rig):
    (tmp_path / "bench.toml").write_text(SMALL_SIM)
    (tmp_path / "plan.toml").write_text('measure = "progress"\nseconds = 0.2')
    options = ("--units", "degrees", "--trials", 1, "--plan", "plan.toml", "--json")
    result = rig("session", "--policy", "run", "--choose", *options).json
    steps = {name: figures["step"] for name, figures in result["policies"].items()}
    assert sorted(steps.values()) == [100, 200] and result["chosen"] in steps
    with opened(Path(result["report"])) as page:
        text = page.inner_text("body")
        assert "by training step" in text
        assert all(figures["weights_hash"][:12] in text for figures in result["policies"].values())
