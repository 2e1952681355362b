"""Servers on loopback: `rig serve`, a dask cluster, and a stand-in for the Hub."""

import base64
import hashlib
import json
import re
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlparse

import msgspec
import zmq

from tests.support.benches import RIG


def free_address():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return f"tcp://127.0.0.1:{probe.getsockname()[1]}"


@contextmanager
def running(command, ready, folder=None):
    """Yields once the process has printed `ready`."""
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, text=True) as process:
        try:
            said = ""
            for line in process.stderr:
                if ready in (said := said + line):
                    break
            assert ready in said, said
            threading.Thread(target=process.stderr.read, daemon=True).start()
            yield process
        finally:
            process.kill()


def serving(folder, policy, address, *more):
    return running([*RIG, "serve", "--policy", policy, "--bind", address, *more], "Serving", folder)


@contextmanager
def scripted_server(answer):
    """A ZeroMQ server whose replies come from `answer`. Yields its address and the requests."""
    requests, closing_down = [], threading.Event()
    with zmq.Context() as context, context.socket(zmq.ROUTER) as socket:
        socket.linger = 0
        socket.bind(address := free_address())

        def run():
            while not closing_down.is_set():
                if socket.poll(20):
                    *envelope, request = socket.recv_multipart()
                    requests.append(msgspec.msgpack.decode(request))
                    if (reply := answer(requests[-1])) is not None:
                        data = reply if isinstance(reply, bytes) else msgspec.msgpack.encode(reply)
                        socket.send_multipart([*envelope, data])

        (thread := threading.Thread(target=run)).start()
        try:
            yield address, requests
        finally:
            closing_down.set()
            thread.join()


def dask_cluster(stack):
    """The scheduler's address, and its two workers."""
    address, dask = free_address(), [sys.executable, "-m", "dask"]
    quiet = ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    stack.enter_context(running([*dask, "scheduler", "--host", address, *quiet], "Scheduler at"))
    worker = [
        *dask,
        "worker",
        address,
        "--host",
        "127.0.0.1",
        "--nthreads",
        "1",
        "--no-nanny",
        *quiet,
    ]
    return address, [stack.enter_context(running(worker, "Registered to")) for _ in range(2)]


class Hub(BaseHTTPRequestHandler):
    """One dataset repository, as far as huggingface_hub's client uses it."""

    def log_message(self, *_):
        pass

    def do_request(self):
        hub, path = self.server, unquote(urlparse(self.path).path)
        body = self.rfile.read(int(self.headers.get("Content-Length") or 0))
        commit, headers = _head(hub), {}
        if hub.fails(self.command, path):
            self.send_error(400)
            return
        if path == "/api/repos/create":
            asked = json.loads(body)
            if hub.private is None:
                hub.private = asked.get("private") or asked.get("visibility") == "private"
            reply = {"url": f"{hub.url}/datasets/me/cubes"}
        elif "/preupload/" in path:
            listed = json.loads(body)["files"]
            reply = {
                "files": [
                    {"path": f["path"], "uploadMode": "regular", "shouldIgnore": False}
                    for f in listed
                ]
            }
        elif "/commit/" in path:
            hub.commits.append([json.loads(line) for line in body.splitlines()][1:])
            for line in hub.commits[-1]:
                if line["key"] == "file":
                    hub.files[line["value"]["path"]] = base64.b64decode(line["value"]["content"])
                elif line["key"] == "deletedFile":
                    del hub.files[line["value"]["path"]]
            hub.history[commit := _head(hub)] = dict(hub.files)
            reply = {
                "commitUrl": f"{hub.url}/datasets/me/cubes/commit/{commit}",
                "commitOid": commit,
            }
        elif path.endswith("/refs"):
            tags = [
                {"name": k, "ref": f"refs/tags/{k}", "targetCommit": v} for k, v in hub.tags.items()
            ]
            reply = {"branches": [], "converts": [], "tags": tags}
        elif "/tag/" in path and self.command == "DELETE":
            reply = hub.tags.pop(path.rpartition("/")[2])
        elif "/tag/" in path:
            reply = hub.tags.setdefault(json.loads(body)["tag"], path.rpartition("/")[2])
        elif "/tree/" in path:
            reply = [
                {
                    "type": "file",
                    "path": name,
                    "size": len(data),
                    "oid": hashlib.sha1(data).hexdigest(),
                }
                for name, data in hub.files.items()
            ]
        elif match := re.search(r"/resolve/[^/]+/(.*)", path):
            hub.fetched.add(match[1])
            reply = hub.files[match[1]]
            headers = {"ETag": hashlib.sha1(reply).hexdigest(), "X-Repo-Commit": commit}
        else:
            siblings = [_sibling(name, data) for name, data in hub.files.items()]
            reply = {"id": "me/cubes", "sha": commit, "private": hub.private, "siblings": siblings}
        reply = reply if isinstance(reply, bytes) else json.dumps(reply).encode()
        self.send_response(200)
        for key, value in (headers | {"Content-Length": len(reply)}).items():
            self.send_header(key, value)
        self.end_headers()
        self.wfile.write(b"" if self.command == "HEAD" else reply)

    do_GET = do_HEAD = do_POST = do_DELETE = do_request


def _head(hub):
    return hashlib.sha1(repr(sorted(hub.files.items())).encode()).hexdigest()


def _sibling(name, data):
    """A file as the Hub lists it. In git, a video is only a pointer to its large-file storage."""
    large = {"size": len(data), "sha256": hashlib.sha256(data).hexdigest(), "pointerSize": 130}
    in_git = repr(large).encode() if name.endswith(".mp4") else data
    blob = hashlib.sha1(f"blob {len(in_git)}\0".encode() + in_git).hexdigest()
    return {"rfilename": name, "blobId": blob} | ({} if in_git is data else {"lfs": large})


@contextmanager
def hub_on_loopback():
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as hub:
        vars(hub).update(files={}, tags={}, fetched=set(), private=None, commits=[], history={})
        hub.fails = lambda method, path: False
        hub.url = f"http://127.0.0.1:{hub.server_port}"
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        yield hub
        hub.shutdown()
