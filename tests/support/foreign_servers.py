"""Other projects' policy servers on loopback, each of which a test can make fail.

Each has an `address`, the `card` that reaches it, and `fail(how)`.
"""

import json
import threading
from contextlib import ExitStack, suppress

import msgpack_numpy
import numpy as np
from openpi_client import msgpack_numpy as openpi_packing
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from tests.support.data import REST
from tests.support.servers import free_address, scripted_server

FAILURES = ("killed", "hangs", "errs", "garbage")
GARBAGE = b"\xc1 not msgpack"
ROWS = np.float32(REST + np.outer(6 * np.sin(np.arange(16) / 5), [1, 0, 0, 0, 0, 0]))


class OpenpiServer:
    """Follows the sequence of openpi's server, with openpi's own encoding."""

    def __init__(self, address=None, metadata=None, **settings):
        self.address = address or free_address().replace("tcp", "ws")
        self.card = f'server = "{self.address}"\nprotocol = "openpi"\nunits = "degrees"\n'
        self.answer = lambda observation: {"actions": ROWS, "policy_timing": {"infer_ms": 1.0}}
        self.observations, self.connections, self._metadata = [], [], metadata or {}
        port = int(self.address.rpartition(":")[2])
        self._server = serve(self._talk, "127.0.0.1", port, max_size=None, **settings)
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def _talk(self, connection):
        self.connections.append(connection)
        with suppress(ConnectionClosed):
            connection.send(openpi_packing.packb(self._metadata))
            for message in connection:
                self.observations.append(openpi_packing.unpackb(message))
                reply = self.answer(self.observations[-1])
                if isinstance(reply, dict):
                    reply = openpi_packing.packb(reply)
                if reply is not None:
                    connection.send(reply)
                if isinstance(reply, str):
                    connection.close(1011)

    def fail(self, how):
        if how == "killed":
            return self.close()
        traceback = "Traceback (most recent call last):\n  ...\nRuntimeError: out of memory\n"
        self.answer = lambda _: {"hangs": None, "errs": traceback, "garbage": GARBAGE}[how]
        return None

    def close(self):
        for connection in self.connections:
            with suppress(OSError):
                connection.socket.shutdown(2)  # with no closing handshake, as when a process dies
        self._server.shutdown()


class Gr00tServer:
    """Answers in the newest dialect of NVIDIA's server."""

    def __init__(self, cameras=("front",)):
        joints = ["single_arm", "gripper"]
        keys = {"video": cameras, "state": joints, "action": joints, "language": ["task"]}
        self._modalities = {
            kind: {
                "__ModalityConfig__": True,
                "as_json": {
                    "modality_keys": names,
                    "delta_indices": list(range(len(ROWS) if kind == "action" else 1)),
                },
            }
            for kind, names in keys.items()
        }
        actions = {"single_arm": ROWS[None, :, :5], "gripper": ROWS[None, :, 5:]}
        self._actions, self._stack = msgpack_numpy.packb([actions, {}]), ExitStack()
        self.address, self.requests = self._stack.enter_context(scripted_server(self._answer))
        self.card = f'server = "{self.address}"\nprotocol = "gr00t"\nunits = "degrees"\n'

    def _answer(self, request):
        replies = {"get_modality_config": self._modalities, "get_action": self._actions}
        return replies.get(request["endpoint"], {})

    def fail(self, how):
        if how == "killed":
            self.close()
        else:
            failures = {"hangs": None, "errs": {"error": "out of memory"}, "garbage": GARBAGE}
            self._actions = failures[how]

    def close(self):
        self._stack.close()


def lerobot_settings(checkpoint, address, cameras=("front",), **execution):
    """The configuration file of LeRobot's server, for a checkpoint of `make_checkpoint`."""
    joints = ["shoulder_pan", "shoulder_lift", "elbow_flex", "wrist_flex", "wrist_roll", "gripper"]
    vector = {"shape": [6], "dtype": "float32", "names": [f"{joint}.pos" for joint in joints]}
    picture = {"shape": [48, 64, 3], "dtype": "uint8", "kind": "rgb", "semantics": "rgb"}
    vector["semantics"] = "degrees"
    return json.dumps(
        {
            "deployment": "cubes",
            "semantics": "so101-degrees",
            "model": {"repo_or_path": str(checkpoint), "device": "cpu"},
            "execution": {"warmup_calls": 1} | execution,
            "zenoh": {"listen_endpoints": [address.replace("://", "/")]},
            "features": [{"name": "observation.state"} | vector]
            + [{"name": f"observation.images.{camera}"} | picture for camera in cameras],
            "action_feature": {"name": "action"} | vector,
        }
    )
