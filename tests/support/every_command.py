"""Runs every command that has --json once, and lists the keys that each prints."""

import json
import os
import subprocess
import threading

from tests.support.benches import RED, RIG, pty_arm, wait_until, write_card
from tests.support.checkpoints import TINY_ACT, make_act
from tests.support.data import CALIBRATION, coloured
from tests.support.datasets import wander, write_dataset
from tests.support.servers import hub_on_loopback

COUNTERS = ("events", "guard_events")  # their keys depend on what happened


def key_paths(value, path=""):
    """Every key of a result as a path, such as `episodes[].score.success`."""
    if isinstance(value, list):
        return {found for item in value for found in key_paths(item, f"{path}[]")}
    if not isinstance(value, dict) or path.endswith(COUNTERS):
        return set()
    paths = {key: f"{path}.{key}".lstrip(".") for key in value}
    return {*paths.values()}.union(*(key_paths(value[key], paths[key]) for key in value))


def keys_of_every_command(rig, stack, folder):
    """`folder` is the working folder, and holds a copy of tests/released."""
    keys = {}

    def run(label, command, expect=0):
        keys[label] = key_paths(rig(*command.split(), "--json", expect=expect).json)

    _set_up(run, stack, folder)
    _move(run, folder)
    _analyse(run, folder)
    hub = stack.enter_context(hub_on_loopback())
    settings = {key: value for key, value in os.environ.items() if not key.startswith("HF_")}
    settings |= {"HF_ENDPOINT": hub.url, "HF_TOKEN": "test", "HF_HOME": str(folder / "hf")}
    push = [*RIG, "push", "bench/recordings/rollouts", "me/cubes", "--json"]
    keys["push"] = key_paths(json.loads(subprocess.check_output(push, env=settings)))
    return keys


def _set_up(run, stack, folder):
    follower, leader = pty_arm(stack), pty_arm(stack)
    (folder / "arm.json").write_bytes(CALIBRATION.to_json())
    run(
        "init",
        f"init --follower-port {follower.port} --leader-port {leader.port} --rest --yes "
        "--follower-calibration arm.json --leader-calibration arm.json "
        "--camera front=bench/front.mp4",
    )
    run("motors", "motors")
    run("calibrate", "calibrate --restore")
    run("views", "views")
    run("doctor", "doctor --policy hold")
    run("check a calibration", "check arm.json")
    run("teleop", "teleop --seconds 0.2")
    run("park", "park")

    def silence_a_servo():
        wait_until(lambda: len(follower.ticks) > sent)
        follower.bus.servos[0].silent = True

    sent = len(follower.ticks) + 5
    threading.Thread(target=silence_a_servo).start()
    run("an unfinished session", "session --policy hold --trials 2 --yes", expect=1)
    run("a refusal", "run --policy absent", expect=2)


def _move(run, folder):
    run("run", "run --bench sim --policy scripted --lockstep --seconds 0.5")
    run("a dry run", "run --bench bench --policy small --dry-run --seconds 0.2")
    run("record", "record --bench sim --task cube --lockstep --seconds 0.5 --out demos")
    run("replay", "replay demos --bench sim --lockstep")
    run("session", "session --bench sim --policy hold --policy scripted --trials 2 --seconds 0.2")


def _analyse(run, folder):
    pictures = {"front": lambda number: coloured(RED, 40)}
    write_dataset(folder / "cubes", [wander(0), wander(1)], pictures=pictures)
    wrapped = wander(2)
    wrapped[1][10:, 4] -= 360
    write_dataset(folder / "wrapped", [wrapped], pictures=pictures)
    make_act(folder / "tiny", cameras=["front"], **TINY_ACT)
    run("report", "report bench/recordings/rollouts sim/recordings/finished")
    run("score", "score bench/recordings/rollouts --episode 1 --verdict failure")
    run("check a dataset", "check wrapped", expect=1)
    run("compare", "compare cubes wrapped absent --bench bench --policy small --frames 4")
    run("a panel's draft", "compare cubes --write-panel panel.toml")
    run("policy add", "policy add tiny tiny --dataset cubes --yes")
    write_card(folder, "broken", "[")
    run("policy list", "policy list")
    run("policy optimize", "policy optimize tiny --dataset cubes --frames 9 --bound 99")
    run("policy tickets", "policy tickets small --bench bench --dataset cubes --frames 2 --keep 2")
