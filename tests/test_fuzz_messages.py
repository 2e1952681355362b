"""Whatever another project's server or a browser sends: a refusal or a fault, never a crash."""

import json
import random
import socket
from contextlib import closing
from urllib.parse import quote, urlencode

import httpx
import msgspec
import numpy as np
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from rig.console.operator import STOP, Prompt, Reply, Screen
from rig.console.web.address import listen
from rig.console.web.console import WebConsole
from rig.console.web.server import WebServer
from rig.errors import Refused
from rig.history.site import MAX_FORM_BYTES, Site
from rig.joints import SO_JOINTS
from rig.policies.clients import lerobot_messages as lerobot
from rig.policies.clients import openpi
from rig.policies.clients.lerobot_descriptor import Descriptor
from rig.recordings.reader import Dataset
from tests.support.benches import wait_until
from tests.support.fuzzing import damaged, fuzz, garbled
from tests.support.recording import record
from tests.support.stepped import Stepped

ROWS = np.arange(12, dtype=np.float32).reshape(2, 6)
pack = msgspec.msgpack.encode


def test_openpi_replies():
    reply = msgspec.msgpack.decode(pack({"actions": openpi._array(ROWS), "timing": {"ms": 1}}))

    def read(data):
        if field := openpi._read_map(data).get("actions"):
            actions = openpi._read_array(field)
            assert actions.dtype.kind in "fiu" and actions.tobytes() in data

    words = ("|O8", "<f1", "<i8", "<f2", ">u2", "<c8", b"", [-1], [0, 2**62], [1] * 99)
    fuzz(4000, lambda draw: damaged(reply, pack, draw, words), read)


def envelope(kind, body):
    return msgspec.msgpack.decode(pack(lerobot.Envelope(1, kind, "i", "s", 0, "r", body)))


def test_lerobot_actions():
    rows = lerobot.Tensor.of(ROWS)
    actions = envelope("action", {"canonical_actions": rows, "model_actions": rows})
    failure = envelope("error", {"code": "busy", "message": "Wait.", "details": {"a": 1}})

    def read(data):
        body = lerobot.read_body(lerobot.read_envelope(data), "action", lerobot.Actions)
        assert body.canonical_actions.unpack().dtype.kind == "f"

    words = ("float16", "float64", "big", "error", b"", [16384] * 8)
    fuzz(4000, lambda draw: damaged(draw.choice([actions, failure]), pack, draw, words), read)


def test_lerobot_descriptors():
    vector = {"shape": [6], "dtype": "float32", "kind": "tensor", "semantics": "degrees"}
    vector["names"] = [f"{joint}.pos" for joint in SO_JOINTS]
    picture = {"shape": [48, 64, 3], "dtype": "uint8", "kind": "rgb", "names": []}
    capabilities = {
        "modes": ["chunk", "rtc_guided"], "prediction_steps": 20, "execution_steps": 16,
        "action_interval": 1 / 30, "model_action_dim": 32,
        "features": [vector | {"name": "observation.state"}, vector | picture | {"name": "front"}],
        "action_feature": vector | {"name": "action"},
    }  # fmt: skip
    body = {"deployment": "d", "instance_id": "i", "artifact_identity": "a", "semantics": "s"}
    body |= {"capabilities": capabilities, "limits": {"max_input_chars": 99}}
    reply = envelope("descriptor", body)

    def read(data):
        found = lerobot.read_body(lerobot.read_envelope(data), "descriptor", Descriptor)
        found.handshake(mode := found.mode(rtc=True))
        pack(found.terms(mode))

    words = ("rgb", "tensor", "gripper.pos", "ee.x", "rtc_trained", [16384, 16384, 3], 12)
    fuzz(3000, lambda draw: damaged(reply, pack, draw, words), read)


def test_a_pages_messages_never_cost_it_its_stop(stack):
    console, prompt = stack.enter_context(closing(WebConsole(""))), Prompt("playing", "")
    console.show(Screen(prompt, 0.0, None, {"front": Stepped().camera.latest()}, None))
    page = stack.enter_context(connect(f"ws{console.server.url[4:]}updates", proxy=None))
    reply = msgspec.to_builtins(Reply(prompt.id, "success", "a\x1b[2Jb"))
    message = {"reply": reply, "drawn": {"front": {"width_px": 300, "overlay": True}}}
    draw = random.Random(0)
    for _ in range(1500):
        data = damaged(message, lambda value: json.dumps(value).encode(), draw, ("\ud800",))
        page.send(data if draw.random() < 0.1 else data.decode(errors="replace"))
    page.send('{"x": ' + "[" * 60_000)
    page.send(msgspec.json.encode({"reply": Reply(prompt.id, STOP.id)}).decode())
    replies = []

    def has_stopped():
        replies.extend(iter(console.poll, None))
        return replies and replies[-1].choice_id == STOP.id

    wait_until(has_stopped, 10)
    assert len(replies) > 9 and not any(
        "\x1b" in each.text or "\0" in each.text for each in replies
    )
    page.send("x" * ((1 << 16) + 1))
    with pytest.raises(ConnectionClosed, match="1009"):
        while True:
            page.recv(10)


def test_the_address_of_a_page(monkeypatch):
    bind = socket.create_server
    # Whatever is typed, no name is looked up, and only loopback is listened on.
    monkeypatch.setattr(socket, "create_server", lambda *_, **__: bind(("127.0.0.1", 0)))
    typed = [b"8080", b"localhost:8080", b"[::1]:80", b"127.0.0.1", "\xb2".encode(), b"9" * 5000]

    def read(address):
        with closing((listener := listen(address)).socket):
            assert listener.origin.startswith("http://")

    fuzz(1500, lambda draw: garbled(draw.choice(typed), draw).decode(errors="ignore"), read)


def test_the_queries_and_forms_of_rig_web(tmp_path, stack):
    record(tmp_path / "out", [3, 3])
    site = stack.enter_context(closing(Site(tmp_path)))
    server = stack.enter_context(closing(WebServer(site.routes)))
    client = stack.enter_context(httpx.Client(base_url=server.url, trust_env=False))

    def encode(value):
        return urlencode(value if isinstance(value, dict) else {}, doseq=True).encode()

    def make(draw):
        dataset = Dataset(tmp_path / "out")
        query = {"name": "out", "episode": 0, "camera": min(dataset.cameras)}
        form = {"seen": len(dataset.notes(dataset.episodes[0]).verdicts), "stage": ""}
        form |= {"verdict": draw.choice(["success", "failure", "void"]), "reason": "", "note": "n"}
        words = ("..", "out/", "\u0663", "unscored", "1", "\r\n", "saved")
        if draw.random() < 0.5:
            return "POST", "episode", encode(query), damaged(form, encode, draw, words)
        page = draw.choice(["recording", "episode", "video"])
        return "GET", page, damaged(query, encode, draw, words), b""

    def read(request):
        method, page, query, form = request
        response = client.request(method, f"{page}?{quote(query, safe='=&%+')}", content=form)
        assert response.status_code in (200, 303, 404, 409)
        if response.is_error:
            raise Refused(response.text)

    fuzz(60, make, read)
    assert client.post("episode", content=b"x" * (MAX_FORM_BYTES + 1)).status_code == 413
    assert len(Dataset(tmp_path / "out").episodes) == 2
