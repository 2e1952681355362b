"""`rig serve` with several policies and several benches, and its limits on a message's size."""

import json
import os
import re
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
import zmq

from rig.errors import Fault, Refused
from rig.frames import Observation
from rig.inference import pool as pool_module
from rig.inference.pool import Pool
from rig.policies import protocol
from rig.policies.card import Card, load_card
from rig.policies.clients import native
from rig.policies.clients.registry import start_client
from rig.policies.model import Description, Query
from rig.recordings.reader import Dataset
from tests.support import policies
from tests.support.benches import RED, pty_arm, wait_until, write_bench, write_card, write_policy
from tests.support.data import REST
from tests.support.servers import free_address, running, scripted_server, serving

# It answers with its mark, its count of calls and its process. The task tells it to misbehave.
MARKED = """
    def __init__(self):
        if os.path.exists("slow"): time.sleep(float(open("slow").read()))
    def predict(self, observation):
        self.calls += 1
        if observation.task == "hang": open("hanging", "w"); time.sleep(60)
        if observation.task == "crash": os._exit(3)
        if observation.task == "flood": return np.broadcast_to(0.0, (6_000_000, 6))
        return [[{mark}, self.calls, os.getpid(), 0, 0, 0]]
"""
FRAME = np.zeros((24, 32, 3), np.uint8)
READY = protocol.Ready(1, Description("test", None), protocol.Served(Card(units="degrees")))


@pytest.fixture
def connect(tmp_path, stack):
    return lambda url: policies.adapted(stack, Card(server=url), tmp_path)


@pytest.fixture
def serve(tmp_path, stack):
    def start(first, *others):
        for mark, name in enumerate((first, *others), 1):
            write_policy(tmp_path, name, MARKED.format(mark=mark))
        more = [f"--policy={name}" for name in others]
        address = free_address()
        return address, stack.enter_context(serving(tmp_path, first, address, *more))

    return start


def ask(adapter, task="", timeout_s=30):
    row = policies.ask(adapter, Observation(REST, {"front": FRAME}, task), timeout_s=timeout_s)[0]
    return [round(value) for value in row[:3]]


def dealer(stack, address):
    socket = stack.enter_context(stack.enter_context(zmq.Context()).socket(zmq.DEALER))
    socket.linger, socket.rcvtimeo = 0, 20_000
    socket.connect(address)
    return socket


def has_ended(pid):
    return not Path(f"/proc/{pid}").exists()


def test_a_card_names_one_of_several_policies_and_none_harms_another(tmp_path, serve, connect):
    address, server = serve("a", "b")
    for url, words in ((address, "several policies"), (f"{address}/c", "no policy `c`")):
        with pytest.raises(Refused, match=f"{words}. It serves: a, b."):
            connect(url)
    a, b = connect(f"{address}/a"), connect(f"{address}/b")
    assert (ask(a)[:2], ask(b)[:2]) == ([1, 1], [2, 1])

    with pytest.raises(Fault, match="ended with status 3") as raised:
        ask(a, "crash")
    assert (raised.value.kind, ask(b, timeout_s=1)[:2]) == ("policy", [2, 2])
    a.reset(0.7)
    with pytest.raises(Fault, match="over 128 MiB"):
        ask(a, "flood", timeout_s=5)
    pids = [ask(a)[2], ask(b)[2]]
    server.send_signal(signal.SIGINT)
    assert server.wait(10) == 0 and all(map(has_ended, pids))


def test_a_slow_load_or_a_hung_call_disturbs_no_other_bench(tmp_path, serve, connect, monkeypatch):
    monkeypatch.setattr(native, "GREETING_TIMEOUT_S", 1)
    address, _ = serve("a")
    first = connect(address)
    (tmp_path / "slow").write_text("1.5")
    with ThreadPoolExecutor() as threads:
        coming = threads.submit(connect, f"{address}/a")
        while not coming.done():
            calls = ask(first, timeout_s=1)[1]
            time.sleep(0.05)
        second = coming.result()
        (tmp_path / "slow").unlink()
        _, count, hung_pid = ask(second)
        assert count == 1 and calls > 5

        hanging = threads.submit(ask, second, "hang", 0.5)
        wait_until((tmp_path / "hanging").exists)
        assert ask(first, timeout_s=1)[1] == calls + 1
        with pytest.raises(Fault, match="has not answered"):
            hanging.result()
    second.reset(1)
    assert ask(second)[1] == 1 and has_ended(hung_pid)


def test_each_new_run_gets_a_fresh_policy_however_slowly_it_loads(
    tmp_path, serve, connect, monkeypatch
):
    monkeypatch.setattr(native, "GREETING_TIMEOUT_S", 1)
    address, _ = serve("a")
    pid = ask(first := connect(address))[2]
    (tmp_path / "slow").write_text("1.5")
    first.client.close()
    assert ask(connect(address))[1] == 1 and has_ended(pid)


def test_an_older_bench_is_told_to_try_again_and_then_finds_it_loaded(tmp_path, stack):
    write_policy(tmp_path, "a", MARKED.format(mark=1))
    hasty = (
        "from rig.inference import dispatcher; dispatcher.OLDER_GREETING_S = 0.5\n"
        "from rig.cli.main import main; main()"
    )
    command = [sys.executable, "-c", hasty, "serve", "--policy=a", "--bind"]
    stack.enter_context(running([*command, address := free_address()], "Serving", tmp_path))
    socket = dealer(stack, address)

    def begin(bench):
        socket.send(protocol.encode({"type": "Begin", "id": 1, "bench": bench}))
        return protocol.replies.decode(socket.recv())

    assert isinstance(begin("first"), protocol.Ready)
    (tmp_path / "slow").write_text("1")
    assert "still loading" in begin("second").error
    tries = (begin(f"run {number}") for number in range(30))  # each is shorter than a load
    assert any(isinstance(reply, protocol.Ready) for reply in tries)


def test_benches_share_a_checkpoint_and_waiting_for_a_turn_is_no_fault(tmp_path, stack):
    server = stack.enter_context(serving(tmp_path, "act_bc", address := free_address()))
    named = load_card(Card(server=address), tmp_path)
    slow, other = (stack.enter_context(closing(start_client(named))) for _ in range(2))
    cameras = slow.connect().description.cameras
    other.connect()
    images = {name: np.zeros((*each.size[::-1], 3), np.uint8) for name, each in cameras.items()}
    query = Query((Observation(REST, images, ""),))
    alone = other.predict(query, 30).actions
    tasks = Path(f"/proc/{server.pid}/task")
    (pid,) = (int(pid) for file in tasks.glob("*/children") for pid in file.read_text().split())
    with ThreadPoolExecutor() as threads:
        os.kill(pid, signal.SIGSTOP)  # so that the next call is slow
        try:
            first = threads.submit(slow.predict, query, 30)
            time.sleep(0.3)
            second = threads.submit(other.predict, query, 1.5)
            time.sleep(2)
        finally:
            os.kill(pid, signal.SIGCONT)
        assert (first.result().actions == alone).all() and (second.result().actions == alone).all()


def test_an_abandoned_bench_loses_its_process_when_another_comes(tmp_path, stack, monkeypatch):
    monkeypatch.setattr(pool_module, "ABANDONED_S", 0)
    write_policy(tmp_path, "a")
    pool = stack.enter_context(closing(Pool([load_card("a", tmp_path)])))
    worker = pool.admit("killed", None, True).worker
    assert isinstance(worker.ask(protocol.Begin(1, "killed")).result(), protocol.Ready)
    assert pool.admit("next", None, True).worker is not worker and not pool.seat_of("killed")


def test_a_policy_that_cannot_load_or_a_name_twice_is_refused(tmp_path, rig):
    write_policy(tmp_path, "a")
    write_policy(tmp_path, "b", "    def __init__(self): raise KeyError('gone')")
    command = ("serve", "--bind", free_address(), "--policy", "a", "--policy")
    assert "Policy b cannot be used. KeyError" in rig(*command, "b", expect=2).err
    assert "Two policies are named `a`" in rig(*command, "a", expect=2).err


def test_a_name_is_refused_at_an_older_server_which_would_ignore_it(connect):
    with (
        scripted_server(lambda request: READY) as (address, _),
        pytest.raises(Refused, match="too old"),
    ):
        connect(f"{address}/a")


def test_a_server_that_says_to_wait_and_falls_silent_is_given_up(connect, monkeypatch):
    monkeypatch.setattr(native, "GREETING_TIMEOUT_S", 0.2)
    with (
        scripted_server(lambda request: protocol.Waiting(request["id"])) as (address, _),
        pytest.raises(Refused, match="has not answered"),
    ):
        connect(address)


def test_an_oversized_reply_is_refused_at_once(connect):
    replies = {"Begin": READY, "Predict": bytes(protocol.MAX_MESSAGE_BYTES + 1)}
    with scripted_server(lambda request: replies.get(request["type"])) as (address, _):
        adapter = connect(address)
        with pytest.raises(Fault, match="over 128 MiB"):
            ask(adapter, timeout_s=10)


def test_a_request_of_many_large_parts_is_cut_off_before_it_fills_memory(serve, connect, stack):
    address, server = serve("a")
    socket = dealer(stack, address)
    with socket.get_monitor_socket(zmq.EVENT_DISCONNECTED) as events:
        socket.send_multipart([bytes(100 << 20)] * 5, copy=False)
        assert events.poll(10_000)
        socket.disable_monitor()
    socket.close()
    assert ask(connect(address))[1] == 1
    peak_kib = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.pid}/status").read_text())[1]
    assert int(peak_kib) < 300 << 10


def test_a_blind_session_takes_both_its_policies_from_one_server(tmp_path, stack, rig):
    write_bench(tmp_path, pty_arm(stack).port, {"front": RED})
    for name, pan in (("zebra", 4), ("quokka", -4)):
        body = f"    def predict(self, o): return [[{pan}, -100, 95, 70, 0, 5.0]] * 30"
        write_policy(tmp_path / "box", name, body)
    address = free_address()
    stack.enter_context(serving(tmp_path / "box", "zebra", address, "--policy", "quokka"))
    for name in ("zebra", "quokka"):
        write_card(tmp_path, name, f'server = "{address}/{name}"')
    command = ("session", "--policy", "zebra", "--policy", "quokka", "--trials", 1)
    out = Path(rig(*command, "--seconds", 0.7, "--yes", "--json").json["recording"])
    dataset = Dataset(out)
    notes = [dataset.notes(episode) for episode in dataset.episodes]
    pans = [round(dataset.motion(episode).action[-1, 0]) for episode in dataset.episodes]
    assert {note.policy: pan for note, pan in zip(notes, pans, strict=True)} == {
        "zebra": 4,
        "quokka": -4,
    }
    assert json.loads((out / "session.json").read_text())["design"]["blind"]
