"""Pushing to, and reading from, a stand-in for the Hub on loopback."""

import json
import os
import subprocess

import pytest

from tests.support.benches import RIG
from tests.support.recording import assert_lerobot_opens, record
from tests.support.servers import hub_on_loopback


@pytest.fixture
def hub(tmp_path, stack):
    hub = stack.enter_context(hub_on_loopback())
    record(tmp_path / "out", [20, 20, 20])
    settings = {k: v for k, v in os.environ.items() if not k.startswith("HF_")}
    settings |= {"HF_ENDPOINT": hub.url, "HF_TOKEN": "test", "HF_HOME": str(tmp_path / "hf")}

    def rig(*arguments):
        done = subprocess.run(
            [*RIG, *arguments, "--json"], cwd=tmp_path, env=settings, capture_output=True
        )
        assert done.stdout, done.stderr
        return json.loads(done.stdout)

    hub.rig = rig
    return hub


def test_a_push_is_private_tagged_and_whole(tmp_path, hub):
    assert "url" in hub.rig("push", "out", "me/cubes")
    assert hub.private and list(hub.tags) == ["v3.0"] and b"LeRobot" in hub.files["README.md"]
    for name, data in hub.files.items():
        (path := tmp_path / "copy" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    assert_lerobot_opens(tmp_path / "copy", 3)
    assert "--replace" in hub.rig("push", "out", "me/cubes")["error"]
    record(tmp_path / "less", [5])
    assert "url" in hub.rig("push", "less", "me/cubes", "--replace")
    assert sum(name.startswith("data/") for name in hub.files) == 1
    hub.private = False
    assert "is public" in hub.rig("push", "out", "me/cubes", "--replace")["error"]


def test_a_comparison_fetches_only_the_episodes_it_needs(hub):
    hub.rig("push", "out", "me/cubes")
    far, near = (
        hub.rig("compare", "--dataset", spec, "--episodes", "1") for spec in ("me/cubes", "out")
    )
    assert far["policies"]["state-copy"]["per_step"] == near["policies"]["state-copy"]["per_step"]
    assert {name for name in hub.fetched if not name.startswith("meta/")} == {
        "data/chunk-000/file-001.parquet"
    }
