"""The client for openpi's server, against the encoding and the resizing of `openpi-client`."""

import pickle
import socket
import ssl
import subprocess
import threading
import time
from contextlib import closing

import numpy as np
import pytest
from openpi_client.image_tools import resize_with_pad

from rig.errors import Fault, Refused
from rig.frames import Observation
from rig.policies.clients import openpi
from rig.policies.model import Query
from tests.support.data import REST
from tests.support.foreign_servers import ROWS, OpenpiServer
from tests.support.policies import ask
from tests.support.servers import free_address

PICTURE = np.random.default_rng(0).integers(0, 256, (24, 32, 3), np.uint8)
SEEN = Observation(REST, {"front": PICTURE}, "pick")
CARD = 'server = "{}"\nprotocol = "openpi"\nunits = "degrees"\n'


@pytest.fixture
def server(stack):
    return stack.enter_context(closing(OpenpiServer()))


def test_an_observation_arrives_under_the_cards_keys(server, reach):
    cameras = '"observation/image" = "front"\n"observation.images.wrist" = ""'
    adapter = reach(f"{server.card}[cameras]\n{cameras}")
    assert (ask(adapter, SEEN) == ROWS).all()
    seen = server.observations[0]
    assert (seen.pop("observation/image") == resize_with_pad(PICTURE, 224, 224)).all()
    assert np.array_equal(seen.pop("observation.images.wrist"), np.zeros((224, 224, 3)))
    state = seen.pop("observation/state")
    assert (state.dtype, state.tolist(), seen) == (np.float32, REST.tolist(), {"prompt": "pick"})


def test_a_bare_card_sends_every_camera_and_leaves_an_empty_task_to_the_server(server, reach):
    ask(reach(server.card), Observation(REST, SEEN.images, ""))
    assert server.observations[0].keys() == {"observation/front", "observation/state"}


def test_the_options_give_another_layout(server, reach):
    server.answer = lambda _: {"action": np.float64(ROWS)}
    options = 'state_key = "state"\nprompt_key = "task"\nimages_key = "images"\nresize = false\n'
    options += 'channels_first = true\naction_key = "action"'
    adapter = reach(f'{server.card}[cameras]\ncam_high = "front"\n[options]\n{options}')
    assert (ask(adapter, SEEN) == ROWS).all()
    seen = server.observations[0]
    assert seen.keys() == {"state", "task", "images"}
    assert (seen["images"]["cam_high"] == PICTURE.transpose(2, 0, 1)).all()


@pytest.mark.parametrize("shape", [(480, 640), (641, 333), (224, 224), (97, 31)])
@pytest.mark.parametrize("size", [(224, 224), (320, 181)])
def test_pictures_are_resized_to_the_same_bytes_as_openpis(server, reach, shape, size):
    picture = np.random.default_rng(1).integers(0, 256, (*shape, 3), np.uint8)
    client = reach(f"{server.card}[options]\nimage_size = {list(size)}").client
    client.predict(Query((Observation(REST, {"front": picture}, ""),)), 30)
    sent = server.observations[0]["observation/front"]
    assert np.array_equal(sent, resize_with_pad(picture, size[1], size[0]))


def test_the_key_is_sent_and_never_kept_and_no_proxy_is_used(server, reach, monkeypatch):
    monkeypatch.setenv("OPENPI_API_KEY", "sesame")
    for name in ("http_proxy", "https_proxy", "ws_proxy", "all_proxy"):
        monkeypatch.setenv(name, free_address().replace("tcp", "http"))
    monkeypatch.setenv("no_proxy", "")
    adapter = reach(server.card)
    assert server.connections[0].request.headers["Authorization"] == "Api-Key sesame"
    server.answer = lambda _: "Traceback\nPermissionError: sesame has expired"
    with pytest.raises(Fault, match="has expired") as raised:
        ask(adapter, SEEN)
    assert "sesame" not in f"{adapter.settings()} {raised.value}"
    monkeypatch.setenv("OPENPI_API_KEY", "ses\name")
    with pytest.raises(Refused, match="holds characters"):
        reach(server.card)


def test_wss_checks_the_certificate(tmp_path, stack, reach, monkeypatch):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    command = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext"
    files = ["subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    subprocess.run([*command.split(), *files], check=True, capture_output=True)
    (context := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)).load_cert_chain(certificate, key)
    server = OpenpiServer(free_address().replace("tcp", "wss"), ssl=context)
    stack.enter_context(closing(server))
    with pytest.raises(Refused, match="certificate"):
        reach(server.card)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    assert (ask(reach(server.card), SEEN) == ROWS).all()


def test_what_cannot_be_reached_is_refused_at_once(stack, reach, monkeypatch):
    guarded = OpenpiServer(process_request=lambda connection, _: connection.respond(401, ""))
    stack.enter_context(closing(guarded))
    nobody, started_s = free_address(), time.monotonic()
    for address, words in {
        nobody.replace("tcp", "ws"): "cannot be reached",
        nobody: "not a websocket address",
        guarded.address.replace("//", "//me:sesame@"): "recordings would keep",
        guarded.address: "status 401",
    }.items():
        with pytest.raises(Refused, match=words):
            reach(CARD.format(address))
    assert time.monotonic() - started_s < 3
    monkeypatch.setattr(openpi, "GREETING_TIMEOUT_S", 0.2)
    mute = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
    with pytest.raises(Refused, match=r"has not answered|timed out"):
        reach(CARD.format(f"ws://127.0.0.1:{mute.getsockname()[1]}"))


def array(**fields):
    record = {"__ndarray__": True, "data": bytes(24), "dtype": "<f4", "shape": [1, 6]} | fields
    return {"actions": {key.encode(): value for key, value in record.items()}}


def test_a_bad_reply_is_a_named_fault_and_the_next_call_works(server, reach):
    adapter, good = reach(server.card), server.answer
    for reply, words in [
        (pickle.dumps({"actions": ROWS}), "malformed"),
        (b"\x81\xa1a" + b"\x91" * 100_000, "malformed"),
        (bytes(17 << 20), "over 16 MiB"),
        ({"action": ROWS}, "no `actions`, but: action"),
        ({"actions": 3}, "cannot be read"),
        (array(dtype="|O"), "not plain numbers"),
        (array(shape=[1 << 40, 6]), "cannot be read"),
        (array(data="text"), "cannot be read"),
        ("Traceback\nKeyError: 'observation/image'\n", r"KeyError.*\[cameras\]"),
    ]:
        server.answer = lambda _, reply=reply: reply
        with pytest.raises(Fault, match=words) as raised:
            ask(adapter, SEEN)
        assert raised.value.kind == "policy"
    server.answer = good
    assert (ask(adapter, SEEN) == ROWS).all()


def test_a_late_reply_is_never_taken_for_the_next(server, reach):
    adapter, good = reach(server.card), server.answer
    server.answer = lambda _: time.sleep(0.3) or {"actions": ROWS + 1}
    with pytest.raises(Fault, match="has not answered"):
        ask(adapter, SEEN, timeout_s=0.1)
    server.answer = good
    assert (ask(adapter, SEEN) == ROWS).all()


def test_cancel_ends_a_wait_and_every_later_one(server, reach):
    adapter, started_s = reach(server.card), time.monotonic()
    server.fail("hangs")
    threading.Timer(0.1, adapter.client.cancel).start()
    for call in (lambda: ask(adapter, SEEN), lambda: adapter.reset(30)):
        with pytest.raises(Fault, match="has not answered"):
            call()
    assert time.monotonic() - started_s < 3


def test_a_restarted_server_is_found_again_unless_its_metadata_differs(server, reach):
    adapter = reach(server.card)
    server.close()
    with closing(OpenpiServer(server.address)):
        with pytest.raises(Fault, match="was lost"):
            ask(adapter, SEEN)
        adapter.reset(30)
        assert (ask(adapter, SEEN) == ROWS).all()
    other = OpenpiServer(server.address, {"reset_pose": REST})
    with closing(other), pytest.raises(Fault, match="other metadata"):
        adapter.reset(30)
