"""The server behind every page: who is let in, and where it listens."""

from contextlib import closing
from urllib.parse import urlsplit

import cv2
import httpx
import numpy as np
import pytest
from starlette.responses import PlainTextResponse
from starlette.routing import Route, WebSocketRoute
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from rig.console.web.server import WebServer
from rig.errors import Refused


async def greet(socket):
    await socket.accept()
    await socket.send_text("hello")
    await socket.close()


ROUTES = [
    Route("/", lambda request: PlainTextResponse("hello"), methods=["GET", "POST"]),
    WebSocketRoute("/socket", greet),
]


@pytest.fixture(scope="module")
def server():
    with closing(WebServer(ROUTES)) as server:
        yield server


@pytest.fixture(scope="module")
def client():
    with httpx.Client(trust_env=False) as client:
        yield client


def test_the_printed_url_opens_the_page_on_loopback(server, client):
    assert server.invitation() == f"Open {server.url}"
    assert urlsplit(server.url).hostname == "127.0.0.1"
    response = client.get(server.url)
    assert response.text == "hello"
    assert "default-src 'self'" in response.headers["content-security-policy"]
    assert "--accent" in client.get(server.url + "static/rig.css").text
    assert client.get(server.url.rstrip("/"), follow_redirects=True).text == "hello"


@pytest.mark.parametrize("path", ["/", "/static/rig.css", "/guess/", "/é/", "//"])
def test_every_request_needs_the_token(server, client, path):
    response = client.get(f"http://{urlsplit(server.url).netloc}{path}")
    assert response.status_code == 403
    assert "the whole URL that rig printed" in response.text


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "elsewhere.example"}, 403),
        ({"Origin": "http://elsewhere.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Host": "localhost:9000", "Origin": "http://localhost:9000"}, 200),  # an SSH tunnel
    ],
)
def test_host_and_origin_are_checked(server, client, headers, status):
    assert client.post(server.url, headers=headers).status_code == status


def test_a_websocket_is_checked_alike(server):
    url = server.url.replace("http", "ws", 1) + "socket"
    with connect(url, proxy=None) as socket:
        assert socket.recv() == "hello"
    with pytest.raises(InvalidStatus, match="403"):
        connect(url, origin="http://elsewhere.example", proxy=None)
    with pytest.raises(InvalidStatus, match="403"):
        connect(f"ws://{urlsplit(url).netloc}/socket", proxy=None)


def test_another_address_prints_a_qr_code_of_the_url(client):
    with closing(WebServer(ROUTES, "0.0.0.0")) as server:
        *code, link, warning = server.invitation().splitlines()
        parts = urlsplit(server.url)
        local = f"http://127.0.0.1:{parts.port}{parts.path}"
        assert client.get(local, headers={"Host": parts.netloc}).text == "hello"
    assert parts.hostname != "0.0.0.0"
    assert server.url in link and "not encrypted" in warning
    lit = [[char in half for char in line] for line in code for half in ("█▀", "█▄")]
    picture = np.pad(np.kron(lit, np.full((8, 8), 255)), 32, constant_values=255)
    assert cv2.QRCodeDetector().detectAndDecode(picture.astype(np.uint8))[0] == server.url


@pytest.mark.parametrize("address", ["70000", "http://localhost", "localhost:port", "a b", "²"])
def test_a_bad_address_is_refused(address):
    with pytest.raises(Refused, match="Give a port"):
        WebServer(ROUTES, address)


def test_a_port_in_use_is_refused(server):
    with pytest.raises(Refused, match="No page can be served at"):
        WebServer(ROUTES, str(urlsplit(server.url).port))
