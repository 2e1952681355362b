"""The client for LeRobot's server, against that server itself on loopback."""

import subprocess
import sys
import threading
import time
from contextlib import closing
from dataclasses import replace

import msgspec
import numpy as np
import psutil
import pytest
import zenoh
from lerobot.inference import ObservationSnapshot

from rig.errors import Fault, Refused
from rig.frames import Observation
from rig.policies.protocol import compress
from tests.support.benches import write_card
from tests.support.data import REST
from tests.support.families import make_smolvla
from tests.support.lerobot_server import LerobotServer, deploy, tiny_act
from tests.support.policies import ask
from tests.support.servers import free_address
from tests.support.stepped import ROBOT_SPEC

PICTURE = np.random.default_rng(0).integers(0, 256, (48, 64, 3), np.uint8)
SEEN = Observation(REST, {"front": PICTURE}, "pick")
CARD = 'server = "{}"\nprotocol = "lerobot"\nunits = "degrees"\n'


@pytest.fixture
def serve(stack):
    return lambda *given, **more: stack.enter_context(closing(LerobotServer(*given, **more)))


def own_answer(server, picture):
    features = {"observation.state": np.float32(REST), "observation.images.front": picture}
    snapshot = ObservationSnapshot(features, 0.0, "pick")
    return server.runner.predict(snapshot).canonical_actions.numpy()


def test_the_description_and_the_actions_are_the_servers_own(serve, reach):
    server, listening = serve(), psutil.Process().net_connections
    before = {each.laddr for each in listening() if not each.raddr}
    adapter = reach(server.card)
    described = adapter.description
    assert (described.joints, described.steps, described.cameras["front"].size) == (6, 16, (64, 48))
    assert f"sha256:{described.weights_hash}" == server.identity
    assert server.worker.session_id is None  # so `rig policy add` disturbs nobody
    for _ in range(2):
        adapter.reset(30)
        assert ask(adapter, SEEN) == pytest.approx(own_answer(server, compress(PICTURE).unpack()))
    assert {each.laddr for each in listening() if not each.raddr} <= before


def test_a_camera_mapped_to_nothing_is_sent_black(serve, reach):
    server = serve()
    actions = ask(reach(f'{server.card}[cameras]\nfront = ""'), SEEN)
    assert actions == pytest.approx(own_answer(server, np.zeros_like(PICTURE)))


def test_the_servers_rate_is_kept_unless_the_card_has_one(serve, reach):
    server = serve(action_interval=1 / 15)
    adapter = reach(server.card)
    assert (adapter.card.fps, ROBOT_SPEC.fps) == (15, 30) and len(ask(adapter, SEEN)) in (31, 32)
    assert reach(f"{server.card}fps = 30").frames_per_step == 1


def test_what_cannot_be_reached_is_refused_at_once(serve, reach):
    server = serve()
    assert reach(CARD.format(f"{server.address}/cubes")).description.joints == 6
    started_s = time.monotonic()
    for card, words in {
        CARD.format(free_address()): "No Zenoh server answers",
        CARD.format(f"{server.address}/other"): "no deployment `other`.*It has: cubes",
        CARD.format(f"{server.address}/*"): "not an address",
        f"{server.card}[options]\nquality = 3": "unknown key",
        f"{server.card}[decode]\nrtc = true": "cannot honour rtc",
    }.items():
        with pytest.raises(Refused, match=words):
            reach(card)
    assert time.monotonic() - started_s < 4


def test_a_policy_that_rig_cannot_feed_or_play_is_refused(serve, reach):
    offered = tiny_act()[0].capabilities
    action, state = offered.action_feature, offered.features[0]
    for capabilities, words in [
        ({"action_feature": replace(action, names=action.names[::-1])}, "another order"),
        ({"features": (*offered.features, replace(state, name="observation.force"))}, "force"),
        ({"action_interval": 0.001}, "1000 steps a second"),
    ]:
        with pytest.raises(Refused, match=words):
            reach(serve(**capabilities).card)


def test_one_client_plays_at_a_time_and_a_cancelled_one_still_leaves(serve, reach):
    server = serve()
    first, second = reach(server.card), reach(server.card)
    ask(first, SEEN)
    with pytest.raises(Fault, match="one client at a time"):
        ask(second, SEEN)
    first.client.cancel()
    first.client.close()
    assert ask(second, SEEN, timeout_s=5).shape == (16, 6)


def test_a_new_session_follows_an_error_or_a_time_out(serve, reach):
    server = serve()
    adapter, predict = reach(server.card), server.runner.predict
    for how, words in {"errs": "out of memory", "hangs": "has not answered"}.items():
        adapter.reset(30)
        server.fail(how)
        with pytest.raises(Fault, match=words):
            ask(adapter, SEEN, timeout_s=0.5)
        server.runner.predict = predict
    server.released.set()
    with pytest.raises(Fault, match="over 4096 characters"):
        ask(adapter, replace(SEEN, task="pick " * 5000))
    adapter.reset(5)
    assert ask(adapter, SEEN).shape == (16, 6)


def test_cancel_ends_a_wait_and_every_later_one(serve, reach):
    server = serve()
    adapter, started_s = reach(server.card), time.monotonic()
    server.fail("hangs")
    threading.Timer(0.3, adapter.client.cancel).start()
    for call in (lambda: ask(adapter, SEEN), lambda: adapter.reset(30)):
        with pytest.raises(Fault, match="has not answered"):
            call()
    adapter.client.close()
    assert time.monotonic() - started_s < 4


def with_actions(**fields):
    def change(message):
        reply = msgspec.msgpack.decode(message)
        reply["body"]["canonical_actions"] |= fields
        return msgspec.msgpack.encode(reply)

    return change


def test_a_bad_reply_is_a_named_fault(serve, reach):
    server = serve()
    adapter, publish = reach(server.card), server.transport.publish
    for change, words in [
        (with_actions(dtype="object"), "malformed"),
        (with_actions(shape=[16384, 16384]), "malformed"),
        (lambda _: b"\x81\xa4body\x81\xa1a" + b"\x91" * 100_000, "malformed"),
    ]:
        server.transport.publish = publish
        server.publish_instead(change)
        with pytest.raises(Fault, match=words) as raised:
            ask(adapter, SEEN)
        assert raised.value.kind == "policy"
    server.transport.publish = lambda key, _: server.transport.session.put(
        key, bytes(17 << 20), congestion_control=zenoh.CongestionControl.BLOCK
    )
    with pytest.raises(Fault, match="over 16 MiB"):
        ask(adapter, SEEN)


def test_a_restarted_server_is_found_again_unless_its_weights_differ(serve, reach):
    server = serve()
    adapter = reach(server.card)
    wanted = ask(adapter, SEEN)
    server.close()
    server = serve(address=server.address)
    adapter.reset(5)
    assert ask(adapter, SEEN) == pytest.approx(wanted)
    server.close()
    serve(address=server.address, identity="sha256:other")
    with pytest.raises(Fault, match="other weights"):
        adapter.reset(5)


def test_real_time_chunking_sends_the_rows_that_are_left(tmp_path, serve, reach):
    make_smolvla(tmp_path, cameras=("front",), num_steps=2)
    rtc = {"enabled": True, "execution_horizon": 6}
    server = serve(deploy(tmp_path, supported_modes=["chunk", "rtc_guided"], rtc=rtc))
    calls, predict = [], server.runner.predict

    def watched(observation, **settings):
        calls.append((settings, predict(observation, **settings)))
        return calls[-1][1]

    server.runner.predict = watched
    adapter = reach(f"{server.card}[decode]\nrtc = true")
    leftover = ask(adapter, SEEN)[4:]
    assert adapter.predict(adapter.query([SEEN], (), leftover, 2), 30).actions.shape == (10, 6)
    (_, first), (asked, _) = calls
    assert (asked["mode"], asked["inference_delay"]) == ("rtc_guided", 2)
    assert asked["model_continuation"].equal(first.model_actions[4:])
    assert asked["canonical_continuation"].equal(first.canonical_actions[4:])


WITHOUT = """
import sys
sys.modules.update(dict.fromkeys(sys.argv[2:]))
from pathlib import Path
from rig.policies.card import load_card
from rig.policies.clients.registry import start_client
client = start_client(load_card(sys.argv[1], Path()))
print(client.connect().description.steps)
client.reset(30)
client.close()
"""


def test_it_needs_zenoh_and_neither_torch_nor_lerobot(tmp_path, serve):
    write_card(tmp_path, "far", serve().card)
    command = [sys.executable, "-c", WITHOUT, tmp_path / "policies/far.toml"]
    assert subprocess.check_output([*command, "torch", "lerobot", "msgpack"]).split() == [b"16"]
    failed = subprocess.run([*command, "zenoh"], capture_output=True, text=True)
    assert "Install the `zenoh` extra" in failed.stderr
