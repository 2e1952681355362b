"""Serves pages on a thread of their own, only to a browser that has the printed URL."""

import io
import secrets
import threading
from collections.abc import Collection, Sequence
from pathlib import Path

import segno
import uvicorn
from starlette.applications import Starlette
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.routing import BaseRoute, Mount
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from rig.console.web.address import listen

STATIC = Path(__file__).with_name("static")
SAFE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data: blob:; "
    "media-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",  # the URL holds the token
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class WebServer:
    """Serves `routes` and the files of `static/` under a random token, until it is closed.

    The token is the first part of every path, so a page needs only relative links. `address` is
    HOST, PORT, HOST:PORT or nothing, which is a free port on loopback.
    """

    def __init__(self, routes: Sequence[BaseRoute], address: str = "") -> None:
        self._listener = listener = listen(address)
        token = secrets.token_urlsafe(16)
        self.url = f"{listener.origin}/{token}/"
        files = Mount("/static", StaticFiles(directory=STATIC))
        app = Starlette(routes=[Mount(f"/{token}", routes=[*routes, files])])
        config = uvicorn.Config(
            _Gate(app, token, listener.hosts),
            http="h11",
            ws="websockets-sansio",
            ws_max_size=1 << 16,
            ws_per_message_deflate=False,
            lifespan="off",
            proxy_headers=False,
            server_header=False,
            log_config=None,
            log_level="error",
            access_log=False,
            timeout_graceful_shutdown=1,
        )
        config.load()  # its imports would otherwise hold up the caller's thread later on
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(
            target=self._server.run, args=([listener.socket],), name="web", daemon=True
        )
        self._thread.start()

    def invitation(self) -> str:
        """What to print: the URL and, where another device can reach it, its QR code."""
        if self._listener.is_local:
            return f"Open {self.url}"
        code = io.StringIO()
        segno.make_qr(self.url).terminal(code, border=2, compact=True)
        return (
            f"{code.getvalue()}Scan the code, or open {self.url}\n"
            "The connection is not encrypted, so use it only on a network that you trust."
        )

    def close(self) -> None:
        self._server.should_exit = True
        self._thread.join(timeout=3)
        self._listener.socket.close()


class _Gate:
    """Refuses a request without the token, for another host, or from another site's page."""

    def __init__(self, app: ASGIApp, token: str, hosts: Collection[str]) -> None:
        self._app, self._token, self._hosts = app, token.encode(), hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in SAFE_HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        app = self._app
        if not self._admits(scope):
            text = "This page needs the whole URL that rig printed. Each start prints a new one."
            app = PlainTextResponse(text, 403) if scope["type"] == "http" else WebSocketClose()
        await app(scope, receive, send_safely)

    def _admits(self, scope: Scope) -> bool:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        # Any port will do, since an SSH tunnel may have changed it.
        name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        origin = headers.get("origin")
        token = scope["path"].removeprefix("/").partition("/")[0].encode(errors="replace")
        return (
            secrets.compare_digest(token, self._token)
            and name in self._hosts
            and origin in (None, f"http://{host}")
        )
