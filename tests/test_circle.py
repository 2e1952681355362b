"""From a rollout that needed help to a policy that was trained on that help, in the simulation."""

import logging
import sys
from copy import copy

import numpy as np
import pytest
from lerobot.datasets import LeRobotDataset
from lerobot.scripts.lerobot_train import main as lerobot_train

from rig.console.choices import HAND_BACK, TAKE_OVER
from rig.console.terminal_layout import hint
from rig.recordings.reader import Dataset
from tests.support.benches import pty_arm, wait_until
from tests.support.numbered import NAMES, in_lerobot
from tests.support.stepped import PAN, SIM_CALIBRATION, SIM_REST

BENCH = '[follower]\nport = "sim"\n[cameras.front]\nsource = "sim"\nwidth = 64\nheight = 64\n'
TINY = (
    "--steps=2 --batch_size=2 --num_workers=0 --policy.device=cpu --policy.dim_model=32 "
    "--policy.dim_feedforward=32 --policy.n_encoder_layers=1 --policy.use_vae=false "
    "--policy.pretrained_backbone_weights=null --policy.chunk_size=10 --policy.n_action_steps=10"
)


def write_in_lerobot(recording, root):
    """The same frames as lerobot-record stores them, in AV1 and with another camera's name."""
    theirs, vector = in_lerobot(recording), {"dtype": "float32", "shape": (6,), "names": NAMES}
    camera = {"dtype": "video", "shape": (64, 64, 3), "names": ["height", "width", "channels"]}
    features = {"action": vector, "observation.state": vector, "observation.images.top": camera}
    stock = LeRobotDataset.create("local/stock", 30, features, root=root, robot_type="so_follower")
    for item in map(theirs.__getitem__, range(len(theirs))):
        pixels = np.uint8(item["observation.images.front"].permute(1, 2, 0) * 255)
        row = {key: item[key] for key in ("action", "observation.state", "task")}
        stock.add_frame(row | {"observation.images.top": pixels})
    stock.save_episode()
    stock.finalize()


def test_run_take_over_export_train_and_run_the_result(tmp_path, stack, terminal, rig, monkeypatch):
    (tmp_path / "bench.toml").write_text(BENCH)
    rig("record", "--task", "cube", "--seconds", 1, "--lockstep", "--out", "shown")
    write_in_lerobot("shown", tmp_path / "stock")

    leader = pty_arm(stack, SIM_REST + 8 * np.eye(6)[PAN], SIM_CALIBRATION)
    (tmp_path / "leader.json").write_bytes(SIM_CALIBRATION.to_json())
    with_leader = f'{BENCH}[leader]\nport = "{leader.port}"\ncalibration = "leader.json"\n'
    (tmp_path / "bench.toml").write_text(with_leader)
    run = terminal("run", "--policy", "hold", "--task", "cube", "--seconds", 60, "--out", "runs")
    run.press("\t", after=hint(TAKE_OVER))
    run.offered(HAND_BACK)
    reads = len(leader.reads_s)
    wait_until(
        lambda: len(leader.reads_s) > reads + 30
    )  # a Tab that came sooner would be a held key
    run.press("\t")
    run.offered(TAKE_OVER)
    run.press("\x03")
    run.wait()
    rollout = Dataset("runs")
    helped = rollout.numbers(rollout.episodes[0], "intervention") == 1
    assert 30 <= helped.sum() < len(helped)

    command = "export runs stock --only corrections --camera front=top --out circle --json"
    exported = rig(*command.split())
    assert (exported.json["episodes"], exported.json["frames"]) == (2, helped.sum() + 30)
    last = in_lerobot("circle")[int(helped.sum()) - 1]
    assert last["action"][PAN] == pytest.approx(SIM_REST[PAN] + 8, abs=0.2)

    printed = dict(line.split(":", 1) for line in exported.err.splitlines() if ":  " in line)
    monkeypatch.setattr(sys, "argv", [*printed["Train"].split(), *TINY.split()])
    for key in ("handlers", "level"):  # which the trainer sets for the whole process
        monkeypatch.setattr(logging.root, key, copy(getattr(logging.root, key)))
    lerobot_train()
    add, play = printed["Run"].split("&&")
    rig(*add.split()[1:])
    ran = rig(*play.split()[1:], "--seconds", 0.5, "--lockstep", "--json").json
    assert ran["fault"] is None and ran["episodes"][0]["frames"] == 15
    played = Dataset(ran["recording"])
    assert np.ptp(played.motion(played.episodes[0]).action, axis=0).max() > 1
