"""Whatever bytes reach rig's own parsers: a refusal, never a crash or a hang."""

import json
import random
from contextlib import closing, suppress
from urllib.parse import quote, urlencode

import httpx
import msgspec
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rig.analysis.dataset_check import check_dataset
from rig.analysis.offline.datasets import Entry, Thinning, open_dataset
from rig.console.web.server import WebServer
from rig.control.source import Hold
from rig.errors import Refused, refusing_disk_errors
from rig.frames import Observation
from rig.history.site import Site
from rig.inference.server import Service
from rig.matching.points import KINDS, MAX_POINTS, Spot, points_path, read_points, save_point
from rig.policies import protocol
from rig.policies.clients import gr00t
from rig.policies.model import Answer, Description, ImageInput, Model, Query, Sampling
from rig.recordings.detect_units import detect_units
from rig.recordings.reader import Dataset
from tests.support.data import coloured
from tests.support.datasets import wander, write_dataset
from tests.support.fuzzing import as_toml, damaged, fuzz, garbled, warped
from tests.support.recording import record
from tests.support.stepped import LIMITS, Stepped


@settings(max_examples=150)
@given(st.randoms(use_true_random=True), st.binary(max_size=300))
def test_servo_replies(draw, junk):
    bench = Stepped()
    bench.ticks(Hold(), 1)
    read = bench.bus.read
    bench.bus.read = lambda size: draw.choice([garbled(read(size), draw), junk, b"\xff" * size])[
        :size
    ]
    goal = bench.loop.goal
    for frame in bench.ticks(Hold(), 8):
        assert np.isfinite(frame.reading.state).all()
        assert frame.fault or np.abs(frame.goal - goal).max() < LIMITS.resolution.max()
    assert bench.clock.now_s() < 1


class Echo(Model):
    description = Description("test", "", cameras={"eye": ImageInput((8, 8))}, joints=6)

    def predict(self, query):
        return Answer(query.observations[-1].state[None])


def test_policy_messages():
    service, draw, kinds = Service(Echo(), protocol.Served()), random.Random(0), set()
    seen = Observation(np.zeros(6), {"eye": np.zeros((8, 8, 3), np.uint8)}, "")
    query = Query(
        (seen,), Sampling(tickets=np.zeros((1, 2), np.float32)), ("a", 1), np.zeros((2, 6))
    )
    requests = [
        protocol.Begin(1, "b"),
        *(protocol.Predict.of(2, "b", query, jpeg) for jpeg in (0, 1)),
    ]
    requests = [protocol.encode(request) for request in requests]
    replies = [protocol.encode(service.answer(request)) for request in requests]
    for _ in range(3000):
        request, reply = (
            garbled(data, draw)
            if draw.random() < 0.5
            else protocol.encode(warped(msgspec.msgpack.decode(data), draw))
            for data in (draw.choice(requests), draw.choice(replies))
        )
        kinds.add(type(service.answer(request)))
        with suppress(ValueError):
            if isinstance(decoded := protocol.replies.decode(reply), protocol.Actions):
                decoded.actions.unpack()
    assert kinds == {protocol.Ready, protocol.Actions, protocol.Failed}


def test_a_small_message_cannot_claim_huge_pictures():
    picture = msgspec.structs.replace(
        protocol.compress(np.zeros((8, 8, 3), np.uint8)), shape=(4096, 4096, 3)
    )
    with pytest.raises(ValueError, match="128 MiB"):
        protocol.Predict(
            1, "b", "", (protocol.Seen(protocol.pack(np.zeros(6)), dict.fromkeys("abc", picture)),)
        )


def test_gr00t_arrays():
    draw, array = random.Random(0), np.arange(6, dtype=np.float32).reshape(2, 3)
    forms = [msgspec.msgpack.encode(encode(array)) for encode in (gr00t._npy, gr00t._msgpack_numpy)]
    for form in forms:
        assert (gr00t.decode_array(msgspec.msgpack.decode(form)) == array).all()
    accepted = 0
    for _ in range(2500):
        form = draw.choice(forms)
        for data in (
            garbled(form, draw),
            protocol.encode(warped(msgspec.msgpack.decode(form), draw)),
        ):
            try:
                decoded = gr00t.decode_array(msgspec.msgpack.decode(data))
            except gr00t.MALFORMED:  # which the client reports as the policy's fault
                continue
            # Whatever passes is plain numbers, and every byte of them came in the message.
            assert decoded.dtype.kind in "biuf" and decoded.tobytes("A") in data
            accepted += 1
    assert 100 < accepted < 2500


@pytest.mark.parametrize("version", ["v2.1", "v3.0"])
def test_dataset_metadata(tmp_path, version):
    draw, root, refused = random.Random(0), tmp_path / "d", 0
    if version == "v3.0":
        record(root, [8, 8])
    else:
        write_dataset(
            root, [wander(0, 8)], pictures={"front": lambda number: coloured((9, 9, 9), 8)}
        )
    files = [
        path for path in sorted(root.rglob("*.*")) if path.is_file() and path.name != "stats.json"
    ]
    for _ in range(500):
        path = draw.choice([*files, *[root / "meta/info.json"] * len(files)])
        whole = path.read_bytes()
        structured = path.suffix in (".json", ".jsonl") and draw.random() < 0.8
        path.write_bytes(
            json.dumps(warped(json.loads(whole), draw)).encode()
            if structured
            else garbled(whole, draw)
        )
        try:
            with refusing_disk_errors():  # as every command does
                dataset = Dataset(root)
                check_dataset(dataset, detect_units(dataset), dataset.episodes)
                open_dataset(Entry(str(root)), Thinning(), True)
        except Refused:
            refused += 1
        path.write_bytes(whole)
    assert 50 < refused < 450


@pytest.fixture
def filmed(tmp_path):
    pictures = {"front": lambda number: coloured((9, 9, 9), 8)}
    return Dataset(write_dataset(tmp_path / "d", [wander(0, 8)], pictures=pictures))


CLICK = {"camera": "front", "episode": 0, "frame": 1, "x": 2.5, "y": 3}
CLICK_WORDS = (*KINDS, "front", "moving", "left", "arm", "remove", "radians", 7, 8, 1e9)


def test_a_file_of_points(filmed):
    path, spot = points_path(filmed.store.root), Spot("front", 0, 2, 1, 1)
    typed = {
        "fingertips": [CLICK | {"jaw": "moving", "arm": "left"}],
        "spots": [CLICK | {"name": "corner"}],
        "colours": [CLICK | {"of": "cube"}],
        "radians": {"gripper": [0, 2]},
    }

    def read(data):
        path.write_bytes(data)
        before = read_points(path, filmed)
        save_point(path, "spots", spot)
        assert {*read_points(path, filmed)} == {*before, spot}

    def encode(value):
        return as_toml(value).encode()

    fuzz(600, lambda draw: damaged(typed, encode, draw, CLICK_WORDS), read)
    with pytest.raises(Refused, match=f"{MAX_POINTS}"):
        read(encode({"spots": [CLICK] * (MAX_POINTS + 1)}))


def test_the_requests_of_the_page_of_points(filmed, tmp_path, stack):
    site = stack.enter_context(closing(Site(tmp_path)))
    server = stack.enter_context(closing(WebServer(site.routes)))
    client = stack.enter_context(httpx.Client(base_url=server.url, trust_env=False))
    choices = {"at": 1, "arm": "left", "jaw": "fixed", "spot": 2, "of": "cube", "action": "save"}

    def encode(value):
        return urlencode(value if isinstance(value, dict) else {}, doseq=True).encode()

    def make(draw):
        fields = CLICK | choices | {"step": draw.choice(KINDS)}
        return draw.choice(["points", "frame", None]), damaged(fields, encode, draw, CLICK_WORDS)

    def read(request):
        page, fields = request
        if page:
            response = client.get(f"{page}?name=d&{quote(fields, safe='=&%+')}")
        else:
            response = client.post("points?name=d", content=fields)
        assert response.status_code in (200, 303, 404)
        if response.is_error:
            raise Refused(response.text)

    fuzz(150, make, read)
    saved = read_points(points_path(filmed.store.root), filmed)
    assert all(saved.of_kind(kind) for kind in KINDS)
