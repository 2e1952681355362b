"""The operator in a browser. The loop only leaves values here, which the server's thread sends."""

import asyncio
import json
import math
import queue
import time
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

import msgspec
from starlette.responses import FileResponse
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from rig.console.operator import MAX_TEXT_CHARS, STOP, Notification, Operator, Reply, Screen
from rig.console.web import view
from rig.console.web.pictures import PictureRequest, encode_pictures
from rig.console.web.server import STATIC, WebServer

UPDATE_S = 0.1
LOST_S = 2.0  # a page that shows nothing newer is out of reach. A reload takes less
FAREWELL_S = 0.5
HISTORY = 50  # the notifications that a new page is told of


class _FromPage(msgspec.Struct, frozen=True):
    """A page's reply, or its word that it has drawn an update, with the pictures to come next."""

    reply: Reply | None = None
    drawn: dict[str, PictureRequest] | None = None


@dataclass(eq=False, slots=True)
class _Page:
    """One open page. It is sent an update only once it has drawn the last, so none queue up."""

    socket: WebSocket
    sent_s: float = -math.inf
    drawn_s: float = -math.inf  # when the update that it shows was sent
    lag_s: float = 0.0  # from sending that update to hearing that it was drawn
    wanted: dict[str, PictureRequest] = field(default_factory=dict)
    has_drawn: asyncio.Event = field(default_factory=asyncio.Event)


class WebConsole(Operator):
    """Serves the bench's page at `address`, until it is closed. Any number may be open."""

    wants_images = True

    def __init__(self, address: str) -> None:
        self._newest: tuple[Screen, float] | None = None  # and when it was shown
        self._notifications: list[Notification] = []
        self._replies: queue.SimpleQueue[Reply] = queue.SimpleQueue()
        self._pages: set[_Page] = set()
        self._drawn_s = -math.inf  # the latest of any page
        self._ended = False
        self._encoder = ThreadPoolExecutor(1, "jpeg")
        routes = [
            Route("/", lambda _: FileResponse(STATIC / "bench.html")),
            WebSocketRoute("/updates", self._attend),
        ]
        self.server = WebServer(routes, address)

    def close(self) -> None:
        """Tell the pages that rig has ended, so that they do not take it for a lost connection."""
        self._ended, until_s = True, time.monotonic() + FAREWELL_S
        while self._pages and time.monotonic() < until_s:
            time.sleep(0.01)
        self.server.close()
        self._encoder.shutdown()

    def show(self, screen: Screen) -> None:
        self._newest = screen, time.monotonic()

    def poll(self) -> Reply | None:
        return None if self._replies.empty() else self._replies.get()

    def notify(self, notification: Notification) -> None:
        self._notifications.append(notification)

    def is_lost(self) -> bool:
        return time.monotonic() - self._drawn_s > LOST_S

    async def _attend(self, socket: WebSocket) -> None:
        await socket.accept()
        self._pages.add(page := _Page(socket))
        sending = asyncio.create_task(self._send_updates(page))
        try:
            while (message := await socket.receive())["type"] == "websocket.receive":
                with suppress(ValueError, RecursionError):
                    self._hear(page, msgspec.json.decode(message.get("text") or "", type=_FromPage))
        finally:
            sending.cancel()
            self._pages.discard(page)

    def _hear(self, page: _Page, message: _FromPage) -> None:
        now_s = time.monotonic()
        if message.drawn is not None:
            page.drawn_s, self._drawn_s = page.sent_s, max(self._drawn_s, page.sent_s)
            page.wanted, page.lag_s = message.drawn, now_s - page.sent_s
            page.has_drawn.set()
        # A Start that the network has held back must not move the arm when it gets through.
        if (reply := message.reply) and (
            reply.choice_id == STOP.id or now_s - page.drawn_s <= LOST_S
        ):
            self._replies.put(replace(reply, text=_one_line(reply.text)))

    async def _send_updates(self, page: _Page) -> None:
        told, is_new = max(0, len(self._notifications) - HISTORY), True
        with suppress(WebSocketDisconnect, RuntimeError):  # which follows a closed socket
            while True:
                ended, news = self._ended, self._notifications[told:]
                screen, jpegs = await self._screen_for(page)
                update = {
                    "screen": screen,
                    "pictures": list(jpegs),
                    "log": view.log(news),
                    "sounds": [] if is_new else view.sounds(news),
                    "ended": ended,
                }
                told, is_new, page.sent_s = told + len(news), False, time.monotonic()
                page.has_drawn.clear()
                for jpeg in jpegs.values():
                    await page.socket.send_bytes(jpeg)
                await page.socket.send_text(json.dumps(update))
                await asyncio.sleep(UPDATE_S)
                await page.has_drawn.wait()

    async def _screen_for(self, page: _Page) -> tuple[dict[str, Any] | None, dict[str, bytes]]:
        """The newest screen and its pictures. Another thread encodes, so that no Stop waits."""
        if self._newest is None:
            return None, {}
        screen, shown_s = self._newest
        jpegs = await asyncio.wrap_future(
            self._encoder.submit(encode_pictures, screen, page.wanted)
        )
        return view.screen(screen, time.monotonic() - shown_s + page.lag_s), jpegs


def _one_line(text: str) -> str:
    """The text without control characters, which a terminal would obey."""
    return "".join(char for char in text[:MAX_TEXT_CHARS] if unicodedata.category(char) != "Cc")
