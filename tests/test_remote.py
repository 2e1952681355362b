"""`rig serve` and NVIDIA's GR00T protocol, on loopback."""

import io
import json
import pickle
import re
import threading

import msgpack_numpy
import msgspec
import numpy as np
import pytest
import zmq

from rig.errors import Fault, Refused
from rig.frames import Observation
from rig.policies import protocol
from rig.policies.clients import gr00t as gr00t_client
from rig.policies.clients import native
from rig.policies.clients.gr00t import decode_array
from rig.policies.model import Description
from rig.recordings.reader import Dataset
from tests.support import policies
from tests.support.benches import (
    RED,
    SWAY,
    pty_arm,
    wait_until,
    write_bench,
    write_card,
    write_policy,
)
from tests.support.data import REST
from tests.support.policies import adapted
from tests.support.servers import free_address, scripted_server, serving

SEEN = Observation(REST, {"front": np.full((24, 32, 3), RED, np.uint8)}, "pick")
COUNTING = """
    def predict(self, observation):
        if observation.task == "fail": raise KeyError("gone")
        if observation.task == "slow": time.sleep(0.6)
        self.calls += 1
        return [[self.calls, observation.state[1], *observation.images["eye"][5, 5], 0]]
"""
CARD = 'units = "legacy-degrees"\ntask = "theirs"\n[cameras]\neye = "front"'


@pytest.fixture
def remote(tmp_path, stack, monkeypatch):
    monkeypatch.setattr(native, "GREETING_TIMEOUT_S", 2)
    write_policy(tmp_path, "counting", COUNTING, CARD)

    def connect(address, more=""):
        write_card(tmp_path, "far", f'server = "{address}"\n{more}')
        return adapted(stack, "far", tmp_path)

    return connect


def ask(adapter, task="pick", timeout_s=30):
    return policies.ask(adapter, Observation(REST, SEEN.images, task), timeout_s=timeout_s)


def test_the_handshake_carries_the_card_and_no_two_benches_share_state(tmp_path, remote):
    with serving(tmp_path, "counting", address := free_address()):
        first, second = remote(address), remote(address, 'task = "ours"')
        assert (first.card.task, second.card.task, first.card.units) == (
            "theirs",
            "ours",
            "legacy-degrees",
        )
        assert len(first.settings()["weights_hash"]) == 64
        assert [ask(adapter)[0, 0] for adapter in (first, first, second, first)] == [1, 2, 1, 3]
        assert ask(first)[0, 1:5] == pytest.approx([-100, RED[0] - 90, *RED[1:]], abs=3)
        with pytest.raises(Fault, match=r"KeyError: 'gone' \(at counting.py"):
            ask(first, "fail")
        with pytest.raises(Refused, match="differ in their `units`"):
            remote(address, 'units = "percent"')
        with pytest.raises(Fault, match="has not answered"):
            ask(second, "slow", timeout_s=0.2)
        assert ask(second)[0, 0] == 3  # and not the late reply's 2


def test_a_restarted_server_is_found_again_between_episodes(tmp_path, remote):
    with serving(tmp_path, "counting", address := free_address()):
        adapter = remote(address)
    with serving(tmp_path, "counting", address):
        with pytest.raises(Fault, match="restarted during the episode") as raised:
            ask(adapter)
        adapter.reset(30)
        assert (raised.value.kind, ask(adapter)[0, 0]) == ("server", 1)
    write_policy(tmp_path, "counting", COUNTING + "\n# changed", CARD)
    with serving(tmp_path, "counting", address), pytest.raises(Fault, match="other weights"):
        adapter.reset(30)


def test_a_malformed_or_oversized_message_leaves_the_server_alive(tmp_path, remote):
    with serving(tmp_path, "counting", address := free_address()), zmq.Context() as context:
        with context.socket(zmq.DEALER) as socket:
            socket.linger = 0
            socket.connect(address)
            for message in (b"", b"\xc1", pickle.dumps([1]), b"\x91" * 100_000):
                socket.send(message)
                assert "malformed" in protocol.replies.decode(socket.recv()).error
            socket.send(bytes(protocol.MAX_MESSAGE_BYTES + 1))
            assert not socket.poll(300)
        assert ask(remote(address))[0, 0] == 1


def test_with_keys_only_known_benches_are_admitted(tmp_path, remote, rig):
    public = ("serve", "--policy", "counting", "--bind", "tcp://0.0.0.0:5555")
    assert "Run `rig keys`" in rig(*public, expect=2).err
    with pytest.raises(Refused, match="needs a key"):
        remote("tcp://gpu-box.invalid:5555")
    rig("keys")
    assert "already" in rig("keys", expect=2).err
    assert {path.stat().st_mode & 0o777 for path in tmp_path.glob("keys/*")} == {0o600}
    listed = (tmp_path / "keys/server.toml").read_text()
    rig("keys", "revoked")
    (tmp_path / "keys/server.toml").write_text(listed)
    with serving(tmp_path, "counting", address := free_address(), "--keys", "keys/server.toml"):
        assert ask(remote(address, 'key = "../keys/bench.key"'))[0, 0] == 1
        assert ask(remote(address))[0, 0] == 1  # on loopback too, as through a tunnel
        with serving(tmp_path, "counting", without_keys := free_address()):
            assert ask(remote(without_keys))[0, 0] == 1
        (tmp_path / "keys/bench.key").unlink()
        for stranger in ("", 'key = "../keys/revoked.key"'):
            with pytest.raises(Refused, match="admits this bench's key"):
                remote(address, stranger)


def assert_held_and_parked(rig, wire, address, tmp_path, fault):
    write_bench(tmp_path, wire.port, {"front": RED})
    write_card(tmp_path, "far", f'server = "{address}"\nunits = "degrees"')
    result = rig("run", "--policy", "far", "--yes", "--json", expect=1).json
    assert re.match(fault, result["fault"]) and result["arm"] == "released"
    dataset = Dataset(result["recording"])
    goals = dataset.motion(dataset.episodes[0]).action
    assert np.ptp(goals[:, 0]) > 3
    return goals


def test_a_server_killed_in_mid_chunk_ends_in_hold_and_park(tmp_path, stack, rig):
    wire = pty_arm(stack)
    write_policy(tmp_path, "sway")
    server = stack.enter_context(serving(tmp_path, "sway", address := free_address()))
    threading.Thread(
        target=lambda: (wait_until(lambda: len(wire.ticks) > 45), server.kill())
    ).start()
    goals = assert_held_and_parked(rig, wire, address, tmp_path, "server:")
    assert np.ptp(goals[:40, 0]) > 5 and not np.ptp(goals[-30:], axis=0).any()


@pytest.mark.parametrize(
    ("mishap", "fault"),
    [
        ("time.sleep(60)", "server: .*has not answered"),
        ("raise KeyError('gone')", "policy: .*KeyError"),
        ("os._exit(7)", "policy: .*ended with status 7"),
    ],
)
def test_a_served_policy_that_fails_ends_in_a_fault_and_park(tmp_path, stack, rig, mishap, fault):
    later = f"self.calls += 1\n        if self.calls > 4: {mishap}\n        return rows"
    write_policy(tmp_path, "sway", SWAY.replace("return rows", later))
    stack.enter_context(serving(tmp_path, "sway", address := free_address()))
    assert_held_and_parked(rig, pty_arm(stack), address, tmp_path, fault)


def test_a_server_that_sends_garbage_ends_in_a_fault_and_park(tmp_path, stack, rig):
    rows = protocol.pack(REST + np.outer(np.linspace(0, 8, 30), np.eye(6)[0]))

    def answer(request):
        if request["type"] == "Begin":
            return protocol.Ready(request["id"], Description("test", None), protocol.Served())
        return protocol.Actions(request["id"], rows) if len(requests) < 8 else b"\xc1 garbage"

    address, requests = stack.enter_context(scripted_server(answer))
    assert_held_and_parked(rig, pty_arm(stack), address, tmp_path, "policy: .*malformed")


def npy(array):
    """The older dialects' form: NumPy's own file format."""
    np.save(file := io.BytesIO(), array)
    return {"__ndarray_class__": True, "as_npy": file.getvalue()}


def numpy_map(array):
    """The newest dialect's form, by msgpack-numpy, the library that NVIDIA's server uses."""
    return msgspec.msgpack.decode(msgpack_numpy.packb(array))


def gr00t(dialect, arm="single_arm"):
    """Answers as NVIDIA's server does in each dialect."""
    keys = {"video": ["front"], "state": [arm, "gripper"], "action": [arm, "gripper"]}
    if dialect == "n1.5":
        keys = {kind: [f"{kind}.{key}" for key in names] for kind, names in keys.items()}
    keys["language"] = ["annotation.human.task_description"]

    def modality(kind):
        fields = {
            "modality_keys": keys[kind],
            "delta_indices": list(range(16 if kind == "action" else 1)),
        }
        if dialect == "n1.7":
            return {"__ModalityConfig__": True, "as_json": fields}
        return {"__ModalityConfig_class__": True, "as_json": json.dumps(fields)}

    rows = np.float32(np.arange(96).reshape(16, 6))
    encode = numpy_map if dialect == "n1.7" else npy
    actions = [{arm: encode(rows[None, :, :5]), "gripper": encode(rows[None, :, 5:])}, {}]
    if dialect == "n1.5":
        actions = {"action.single_arm": npy(rows[:, :5]), "action.gripper": npy(rows[:, 5])}
    replies = {"ping": {"status": "ok"}, "get_modality_config": {k: modality(k) for k in keys}}
    replies |= {"get_action": actions} | ({"reset": {}} if dialect == "n1.7" else {})
    return lambda request: replies.get(request["endpoint"], {"error": "Unknown endpoint"})


GR00T = 'protocol = "gr00t"\nunits = "degrees"'


@pytest.mark.parametrize("dialect", ["n1.5", "n1.6", "n1.7"])
def test_each_gr00t_dialect(remote, monkeypatch, dialect):
    monkeypatch.setenv("GR00T_API_TOKEN", "secret")
    with scripted_server(gr00t(dialect)) as (address, requests):
        adapter = remote(address, GR00T)
        adapter.reset(30)
        assert (ask(adapter) == np.arange(96).reshape(16, 6)).all()
    assert requests[0] == {"endpoint": "ping", "api_token": "secret"}
    assert "secret" not in str(adapter.settings())
    picture, task = SEEN.images["front"][None], "annotation.human.task_description"
    if dialect == "n1.5":
        wanted = {"video.front": npy(picture), task: ["pick"]}
        wanted |= {"state.single_arm": npy(REST[None, :5]), "state.gripper": npy(REST[None, 5:])}
    else:
        encode, state = numpy_map if dialect == "n1.7" else npy, np.float32(REST[None, None])
        wanted = {"video": {"front": encode(picture[None])}, "language": {task: [["pick"]]}}
        wanted["state"] = {"single_arm": encode(state[..., :5]), "gripper": encode(state[..., 5:])}
        wanted = {"observation": wanted} | ({"options": None} if dialect == "n1.7" else {})
    assert requests[-1]["data"] == msgspec.msgpack.decode(msgspec.msgpack.encode(wanted))


def test_the_documented_bytes_of_an_array():
    documented = (
        "85c4026e64c3c40474797065a33c6634c4046b696e64c400c40573686170659101c40464617461c4040000803f"
    )
    assert msgspec.msgpack.encode(gr00t_client._msgpack_numpy(np.float32([1]))).hex() == documented
    assert decode_array(msgspec.msgpack.decode(bytes.fromhex(documented))).tolist() == [1.0]
    for objects in (npy(np.array([{}])), numpy_map(np.float32([1])) | {b"kind": b"O"}):
        with pytest.raises(ValueError, match="object"):
            decode_array(objects)


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda request: b"PK\x03\x04rest", "pickles"),
        (lambda request: b"ERROR", "ERROR"),
        (lambda request: {"error": "Unauthorized: Invalid API token"}, "Unauthorized"),
        (lambda request: {"video": 3}, "cannot be read"),
        (gr00t("n1.7", arm="eef_9d"), "end-effector"),
    ],
)
def test_a_gr00t_server_that_cannot_be_used(remote, answer, words):
    with scripted_server(answer) as (address, _), pytest.raises(Refused, match=words):
        remote(address, GR00T)


def test_a_policy_that_reads_language_is_refused_without_a_task(tmp_path, stack, rig):
    write_bench(tmp_path, "virtual", {"front": RED})
    address, _ = stack.enter_context(scripted_server(gr00t("n1.7")))
    write_card(tmp_path, "far", f'server = "{address}"\n{GR00T}')
    for command in (("run",), ("session", "--trials", 1)):
        assert "has none" in rig(*command, "--policy", "far", "--yes", expect=2).err
