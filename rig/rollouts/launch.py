"""Opens the bench, the recorder and the consoles for a command, and closes them in order."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import chain, count
from pathlib import Path
from typing import TYPE_CHECKING

from rig.bench import camera_check
from rig.bench.camera_check import CameraCheck
from rig.bench.config import BenchConfig, load_bench_config
from rig.bench.connect import Bench, open_bench
from rig.bench.edits import rebind
from rig.bench.view_watch import describe_swaps
from rig.calibration.likeness import refuse_mirrored_gripper
from rig.console.keyboard import has_keyboard
from rig.console.live_view import OverlayFile, RerunView
from rig.console.operator import Consoles, Message, Operator
from rig.console.pedal import Pedal, check_pedal
from rig.console.signals import Interrupts
from rig.console.terminal import Terminal
from rig.errors import Refused, RigError
from rig.hardware.robot import read_whole
from rig.options import MAX_SECONDS, check_number, check_text
from rig.progress import Progress
from rig.prompts import Questions, tell
from rig.recordings.recorder import Recorder
from rig.rollouts.agents import Agent, StartedAgent
from rig.rollouts.countdown import WARNING_S
from rig.rollouts.supervisor import Shutdown, Supervisor

if TYPE_CHECKING:
    from rig.console.web.console import WebConsole

SWITCH_INTERVAL_S = 0.001  # how long a console may keep the GIL from the loop; Python's is 5 ms


@dataclass(frozen=True, kw_only=True)
class BenchOptions:
    """The options of every command that moves the arm."""

    bench: Path = Path()
    world: str | None = None  # with one, the bench is simulated
    yes: bool = False  # ask nothing, and wait for nothing
    view: bool = False
    web: str | None = None  # the address of a console in the browser; "" is loopback
    countdown: float | None = None  # seconds after which the next episode starts by itself
    pedal: str | None = None  # the key of a foot pedal

    def __post_init__(self) -> None:
        check_text("--world", self.world)
        check_text("--web", self.web)
        check_number("--countdown", self.countdown, WARNING_S, MAX_SECONDS)
        check_pedal(self.pedal)
        if self.yes and self.countdown:
            raise Refused("--yes waits for nothing, so it has no --countdown.", "Give one of them.")

    @property
    def shows_cameras(self) -> bool:
        return self.view or self.web is not None


def web_address(web: bool | str | None) -> str | None:
    """`BenchOptions.web` for what a caller in Python gives: True, False or an address."""
    return ("" if web else None) if isinstance(web, bool) else web


@dataclass(frozen=True, kw_only=True)
class ArmResult:
    """What every command that moves the arm reports."""

    bench: str
    arm: str
    fault: str | None
    recording: Path | None


@contextmanager
def launch(options: BenchOptions) -> Iterator["Launch"]:
    """Read bench.toml. Whatever is then opened through the Launch is closed on leaving."""
    config = load_bench_config(options.bench, options.world)
    # The consoles close last, so that no Ctrl-C can cut the last save short.
    with ExitStack() as consoles, ExitStack() as stack:
        yield Launch(options, config, consoles, stack)


class Launch:
    """Opens what one command needs. `stack` takes whatever else must be closed with it."""

    def __init__(
        self, options: BenchOptions, config: BenchConfig, consoles: ExitStack, stack: ExitStack
    ) -> None:
        self.config, self.stack = config, stack
        self.attended = has_keyboard() and not options.yes  # at the terminal
        self._options, self._consoles = options, consoles
        self._questions = Questions(options.yes)
        self._view = consoles.enter_context(closing(RerunView())) if options.view else None
        self._web = None if options.web is None else self._open_web(options.web)
        self._has_console = has_keyboard() or self._web is not None
        self._operator: Operator | None = None
        self._recorder: Recorder | None = None
        stack.callback(self._close_recorder)
        if config.world:
            reason = "" if config.exists or options.world else "There is no bench.toml here. "
            self.say(f"{reason}This is the simulated bench, in the world {config.world.name}.")

    def say(self, text: str) -> None:
        """Tell the user something, through the consoles once they are open."""
        if self._operator:
            self._operator.notify(Message(text))
        else:
            tell(text)
            if self._web:
                self._web.notify(Message(text))

    def refuse_unasked_moves(self) -> None:
        """Refuse several episodes on a real arm when nobody could start them."""
        if self.config.kind == "real" and not (self._has_console or self._options.yes):
            raise Refused(
                "Between episodes the arm waits for a key, and there is no terminal to press one "
                "in.",
                "Use a terminal (`ssh -t`), --web, or --yes to let it move unasked.",
            )

    def open_bench(
        self,
        lockstep: bool = False,
        leader: bool = False,
        cameras: bool = True,
        takeover: bool = False,
    ) -> Bench:
        """Open a bench that is fit to run, with each camera under its right name.

        For a `takeover`, the leader is opened too if there is one that works, and a key to press.
        """
        devices = self.stack.enter_context(ExitStack())
        spare = (
            takeover and not lockstep and self._has_console and bool(self.config.settings.leaders)
        )
        try:
            bench = self._connect(devices, lockstep, leader or spare, cameras)
        except RigError as error:
            if not spare:
                raise
            devices.close()
            bench = self._connect(devices, lockstep, leader, cameras)
            self.say(f"The leader cannot take over in this run. {error}")
        bench.loop.refuse_unfit()
        # The reference views are those of bench.toml's own cameras, and not of another world's.
        check = CameraCheck({}, {}, []) if self._options.world else camera_check.compare(bench)
        for remark in (*bench.remarks, *check.remarks):
            self.say(str(remark))
        if not (swaps := check.swaps):
            return replace(bench, views=camera_check.watch_views(bench, check))
        problem = describe_swaps(swaps)
        if not (
            self.attended
            and sorted(swaps) == sorted(swaps.values())
            and self._questions.confirm(f"{problem} Rebind them in bench.toml?", "nothing")
        ):
            raise Refused(
                problem,
                f"Exchange their `source` in {self.config.path}; in a terminal, rig offers to. If "
                "they are meant to be so, `rig views` takes new reference views.",
            )
        devices.close()
        rebind(self.config.path, swaps)
        self.config = load_bench_config(self.config.folder, self._options.world)
        return self.open_bench(lockstep, leader, cameras, takeover)

    def open_recorder(self, bench: Bench, out: Path | None, label: str) -> Recorder:
        """Open the recording at `out`, or else a new one that is named after `label`."""
        if out is None:
            stamp = f"{datetime.now():%Y-%m-%d_%H-%M-%S}"
            first = self.config.folder / "recordings" / f"{stamp}_{label}"
            later = (first.with_name(f"{first.name}_{number}") for number in count(2))
            out = next(folder for folder in chain([first], later) if not folder.exists())
        self._recorder = Recorder(out, bench.recording_spec(), patient=bench.lockstep)
        return self._recorder

    def load_agent(self, started: StartedAgent, bench: Bench) -> Agent:
        """Wait for an agent to load, and pass on what it has to say."""
        if started.is_policy:
            self.say(f"Loading {started.name}.")
        with Progress("Still loading"):
            agent = started.load(bench)
        for remark in agent.remarks:
            self.say(remark)
        return agent

    def supervise(
        self,
        bench: Bench,
        *,
        asks: bool = True,
        blind: bool = False,
        dry_run: bool = False,
        overlay_file: Path | None = None,
    ) -> Supervisor:
        """Open the consoles, just before the arm is powered. Signals then only ask for parking.

        Without `asks`, the operator is asked nothing even if there is one. With a page, the arm
        is powered only once they say so, since they must first open it.
        """
        stack, interrupts, options = self._consoles, Interrupts(), self._options
        asks = asks and not options.yes
        stack.enter_context(interrupts.catching_signals())
        stack.callback(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(SWITCH_INTERVAL_S)
        consoles: list[Operator] = [each for each in (self._web, self._view) if each]
        if self._web:
            self._web.attended, overlay_at = asks, "on the page."
        elif self._view:
            overlay_at = "in Rerun."
        else:
            overlay_at = f"in {overlay_file}"
            if overlay_file and self.attended and asks:
                consoles.append(self.stack.enter_context(closing(OverlayFile(overlay_file))))
        terminal = Terminal(self.attended and asks, interrupts.abandon, overlay_at)
        self._operator = Consoles([stack.enter_context(closing(terminal)), *consoles])
        return Supervisor(
            bench,
            Pedal(self._operator, options.pedal) if options.pedal else self._operator,
            interrupts,
            blind=blind,
            dry_run=dry_run,
            waits_for_start=self._web is not None,
        )

    def finish(self, shutdown: Shutdown) -> ArmResult:
        """Wait until everything is saved, and say where."""
        fault, recording = shutdown.fault, None
        if recorder := self._recorder:
            self._recorder = None
            if (unsaved := recorder.close()) and unsaved is not fault:
                self.say(f"Fault: {unsaved}")
            fault = fault or unsaved
            if recorder.episodes:
                recording = recorder.root.absolute()
                self.say(f"Recording: {recorder.root}")
        label = fault.label if fault else None
        return ArmResult(bench=self.config.kind, arm=shutdown.arm, fault=label, recording=recording)

    def _open_web(self, address: str) -> "WebConsole":
        from rig.console.web.console import WebConsole  # which other runs need not wait for

        console = self._consoles.enter_context(closing(WebConsole(address)))
        tell(console.server.invitation())
        return console

    def _connect(self, devices: ExitStack, lockstep: bool, leader: bool, cameras: bool) -> Bench:
        bench = open_bench(self.config, devices, lockstep=lockstep, leader=leader, cameras=cameras)
        if bench.leader:
            refuse_mirrored_gripper(
                bench.loop.state, read_whole(bench.leader).state, bench.leader.layout
            )
        return bench

    def _close_recorder(self) -> None:
        if self._recorder:
            self._recorder.close()
