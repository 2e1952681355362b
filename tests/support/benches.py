"""Bench folders whose arm is on a pseudo-terminal, and a terminal to run rig in."""

import fcntl
import gc
import os
import re
import struct
import subprocess
import sys
import termios
import textwrap
import threading
import time
from contextlib import suppress

import numpy as np

from rig.clock import RealClock
from rig.console.operator import ENTER
from rig.console.terminal import REPEAT_S
from rig.console.terminal_layout import hint
from rig.joints import SO_JOINTS
from rig.sim.bus import VirtualBus, calibrated_servos
from rig.sim.pty import serve_on_pty
from tests.support.data import CALIBRATION, REST, coloured, write_video
from tests.support.stepped import Wiretap

RIG = [sys.executable, "-m", "rig"]
RED, BLUE = (220, 20, 20), (20, 20, 220)
SMALL_SIM = '[follower]\nport = "sim"\n[cameras.front]\nsource = "sim"\nwidth = 32\n'
SWAY = """
    def predict(self, observation):
        rows = np.tile([0, -100, 95, 70, 0, 5.0], (30, 1))
        rows[:, 0] = 6 * np.sin(np.arange(30) / 5)
        return rows
"""


def pty_arm(stack, pose=REST, calibration=CALIBRATION):
    gc.freeze()  # a full collection would silence the bus, whose thread is in this process
    clock = RealClock()
    bus = VirtualBus(calibrated_servos(calibration, np.array(pose, float)), clock)
    wire = Wiretap(bus, clock, calibration)
    wire.port = stack.enter_context(serve_on_pty(bus))
    return wire


def write_bench(folder, port, cameras=None, leader=None, rest=REST, calibration=CALIBRATION):
    """`cameras` maps names to colours or to video files."""
    (folder / "calibration").mkdir(parents=True, exist_ok=True)
    (folder / "calibration/arm.json").write_bytes(calibration.to_json())
    text = f'# mine\n[follower]\nport = "{port}"\ncalibration = "calibration/arm.json"\n'
    if rest is not None:
        pose = ", ".join(f"{joint} = {value}" for joint, value in zip(SO_JOINTS, rest, strict=True))
        text += f"rest = {{ {pose} }}\n"
    if leader:
        text += f'[leader]\nport = "{leader}"\ncalibration = "calibration/arm.json"\n'
    for name, source in (cameras or {}).items():
        if isinstance(source, tuple):
            source = write_video(folder / f"{name}.mp4", coloured(source))
        text += f'[cameras.{name}]\nsource = "{source}"\n'
    (folder / "bench.toml").write_text(text)


def write_card(folder, name, text):
    (folder / "policies").mkdir(parents=True, exist_ok=True)
    (folder / f"policies/{name}.toml").write_text(textwrap.dedent(text))


def write_policy(folder, name, body=SWAY, card='units = "degrees"'):
    """A `python` card whose class has the methods in `body`."""
    write_card(folder, name, f'python = "{name}.py:Policy"\n{textwrap.dedent(card)}\n')
    source = f"import os, time\nimport numpy as np\nclass Policy:\n    calls = 0\n{body}"
    (folder / f"policies/{name}.py").write_text(source)


def wait_until(condition, timeout_s=60, what=lambda: "timed out"):
    deadline_s = time.monotonic() + timeout_s
    while not condition():
        assert time.monotonic() < deadline_s, what()
        time.sleep(0.01)


class Terminal:
    """rig as the foreground job of a pseudo-terminal."""

    def __init__(self, folder, *arguments):
        self._near, far = os.openpty()
        fcntl.ioctl(far, termios.TIOCSWINSZ, struct.pack("4H", 40, 120, 0, 0))
        self.process = subprocess.Popen(
            ["setsid", "--ctty", *RIG, *map(str, arguments)],
            cwd=folder,
            stdin=far,
            stdout=far,
            stderr=far,
            env=os.environ | {"TERM": "xterm-256color"},
        )
        os.close(far)
        os.set_blocking(self._near, False)
        self._bytes, self._seen, self._open, self._pressed = b"", 0, True, ""
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        while self._open:
            with suppress(OSError):
                self._bytes += os.read(self._near, 1 << 16)
                continue
            time.sleep(0.005)

    @property
    def text(self):
        return re.sub(r"\x1b\[[0-9;?]*[a-zA-Z]", "", self._bytes.decode(errors="replace"))

    def expect(self, text):
        wait_until(lambda: text in self.text[self._seen :], what=lambda: self.text[-3000:])
        self._seen = self.text.index(text, self._seen) + len(text)

    def press(self, keys, after=None):
        if after:
            self.expect(after)
        os.write(self._near, keys.encode())
        self._pressed = keys

    def offered(self, choice):
        """Wait until `choice` is on offer."""
        self.expect(hint(choice))

    def choose(self, choice):
        """Wait until `choice` is on offer, and press its key."""
        self.offered(choice)
        key = {ENTER: "\n"}.get(choice.keys[0], choice.keys[0])
        if self._pressed.endswith(key):  # no finger is as quick as a key that is held down
            time.sleep(2 * REPEAT_S)
        self.press(key)

    def playing(self):
        """Wait until an episode's clock is running."""
        self.expect("s left")

    def modes(self):
        return termios.tcgetattr(self._near)[3]

    def set_line_mode(self):
        modes = termios.tcgetattr(self._near)
        modes[3] |= termios.ICANON | termios.ECHO
        termios.tcsetattr(self._near, termios.TCSANOW, modes)

    def hang_up(self):
        if self._open:
            self._open = False
            self._reader.join()
            os.close(self._near)

    def wait(self):
        status = self.process.wait(90)
        time.sleep(0.05)
        return status

    def close(self):
        self.process.kill()
        self.process.wait()
        self.hang_up()
