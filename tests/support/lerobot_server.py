"""LeRobot's real server, on threads of the test's process so that one load serves many tests."""

import copy
import json
import tempfile
import threading
from dataclasses import replace
from functools import cache
from pathlib import Path

import draccus
from lerobot.remote_inference import PolicyServer, ServerConfig, SessionWorker, load_deployment
from lerobot.transport import ZenohConfig, ZenohTransport

from tests.support.checkpoints import TINY_ACT, make_act
from tests.support.foreign_servers import GARBAGE, lerobot_settings
from tests.support.servers import free_address


def deploy(checkpoint, **settings):
    """A checkpoint as the server loads it: its runner and its identity."""
    text = lerobot_settings(checkpoint, free_address(), **settings)
    return load_deployment(draccus.decode(ServerConfig, json.loads(text)))


@cache
def tiny_act():
    with tempfile.TemporaryDirectory() as folder:
        make_act(Path(folder), cameras=("front",), chunk_size=20, n_action_steps=16, **TINY_ACT)
        return deploy(folder)


class LerobotServer:
    """`capabilities` replace those that the server announces."""

    def __init__(self, deployed=None, address=None, identity=None, **capabilities):
        runner, own_identity = deployed or tiny_act()
        self.runner, self.identity = copy.copy(runner), identity or own_identity
        self.runner.capabilities = replace(runner.capabilities, **capabilities)
        self.address = address or free_address()
        self.card = f'server = "{self.address}"\nprotocol = "lerobot"\nunits = "degrees"\n'
        self.worker = SessionWorker(
            self.runner, deployment="cubes", artifact_identity=self.identity, semantics="degrees"
        )
        endpoint = self.address.replace("://", "/")
        self.transport = ZenohTransport(ZenohConfig(listen_endpoints=[endpoint])).open()
        self._server, self.released = PolicyServer(self.worker, self.transport), threading.Event()
        self._thread = threading.Thread(target=self._server.serve, daemon=True)
        self._thread.start()

    def publish_instead(self, change):
        """Send `change(message)` in place of each message of actions."""
        publish = self.transport.publish
        self.transport.publish = lambda key, message: publish(key, change(message))

    def fail(self, how):
        predict = self.runner.predict

        def failing(*arguments, **settings):
            if how == "errs":
                raise RuntimeError("out of memory")
            self.released.wait()
            return predict(*arguments, **settings)

        if how == "killed":
            self.close()
        elif how == "garbage":
            self.publish_instead(lambda _: GARBAGE)
        else:
            self.runner.predict = failing

    def close(self):
        self.released.set()
        self._server.stop()
        self._thread.join()
