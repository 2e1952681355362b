"""Whole runs on the pseudo-terminal bus with each other project's server, sound and failing."""

import re
import threading
import time
from contextlib import closing

import numpy as np
import pytest

from rig.control import policy_source
from rig.errors import Refused
from rig.frames import Observation
from rig.policies.clients.gr00t import decode_array
from rig.recordings.reader import Dataset
from tests.support.benches import RED, SMALL_SIM, pty_arm, wait_until, write_bench, write_card
from tests.support.data import REST
from tests.support.foreign_servers import FAILURES, Gr00tServer, OpenpiServer
from tests.support.lerobot_server import LerobotServer
from tests.support.policies import adapted, ask

SERVERS = {"openpi": OpenpiServer, "lerobot": LerobotServer, "gr00t": Gr00tServer}
RUN = ("run", "--policy", "far", "--task", "pick", "--yes", "--json")
FAULTS = {
    "killed": r"server: .*(was lost|has not answered)",
    "hangs": "server: .*has not answered",
    "errs": "policy: .*out of memory",
    "garbage": "policy: .*malformed",
}


@pytest.fixture(params=SERVERS)
def server(request, tmp_path, stack):
    server = stack.enter_context(closing(SERVERS[request.param]()))
    write_card(tmp_path, "far", server.card)
    return server


@pytest.fixture
def wire(tmp_path, stack):
    wire = pty_arm(stack)
    write_bench(tmp_path, wire.port, {"front": RED})
    return wire


def assert_parked(result, wire):
    assert result["arm"] == "released" and not np.any(wire.powered())
    assert wire.releases[-1] == pytest.approx(REST, abs=3)


def test_a_whole_run_is_recorded(server, wire, rig):
    result = rig(*RUN, "--seconds", 1).json
    dataset = Dataset(result["recording"])
    (episode,) = dataset.episodes
    goals = dataset.motion(episode).action
    assert episode.task == "pick" and len(goals) > 15 and np.ptp(goals, axis=0).max() > 0.3
    assert_parked(result, wire)


@pytest.mark.parametrize("how", FAILURES)
def test_a_failing_server_is_a_named_fault_and_the_arm_parks(server, wire, rig, monkeypatch, how):
    if FAULTS[how].startswith("server"):
        monkeypatch.setattr(policy_source, "MIN_TIMEOUT_S", 0.8)
        monkeypatch.setattr(policy_source, "TIMEOUT_LATENCIES", 1)

    def fail_once_moving():
        wait_until(lambda: len(wire.ticks) > 5 and np.ptp(wire.goals[:, 0]) > 0.2)
        server.fail(how)

    threading.Thread(target=fail_once_moving, daemon=True).start()
    result = rig(*RUN, expect=1).json
    assert re.match(FAULTS[how], result["fault"])
    assert len(Dataset(result["recording"]).episodes) == 1
    assert_parked(result, wire)


def test_an_address_where_nothing_listens_is_refused_at_once(server, tmp_path, stack):
    server.close()
    started_s = time.monotonic()
    with pytest.raises(Refused, match="Check that it runs"):
        adapted(stack, "far", tmp_path)
    assert time.monotonic() - started_s < 3


def test_a_gr00t_camera_mapped_to_nothing_is_sent_black(tmp_path, stack):
    server = stack.enter_context(closing(Gr00tServer(("wrist", "front"))))
    write_card(tmp_path, "far", f'{server.card}[cameras]\nwrist = ""')
    picture = np.full((24, 32, 3), RED, np.uint8)
    ask(adapted(stack, "far", tmp_path), Observation(REST, {"front": picture}, "pick"))
    video = server.requests[-1]["data"]["observation"]["video"]
    assert np.array_equal(decode_array(video["front"])[0, 0], picture)
    assert np.array_equal(decode_array(video["wrist"]), np.zeros((1, 1, 24, 32, 3)))


def test_in_the_simulation_a_lost_server_is_no_failure_of_its_policy(tmp_path, stack, rig):
    server = stack.enter_context(closing(OpenpiServer()))
    write_card(tmp_path, "far", server.card)
    (tmp_path / "bench.toml").write_text(SMALL_SIM)

    def kill_once_recording():
        wait_until(lambda: any(tmp_path.glob("out/.rig/staging/*.mp4")))
        server.fail("killed")

    threading.Thread(target=kill_once_recording, daemon=True).start()
    rig(*RUN, "--out", "out", expect=1)
    figures = rig("report", "out", "--json").json["policies"]["far"]
    assert (figures["trials"], figures["voids"]) == (0, {"server": 1})
