"""One command's stay at a bench: opens what it asks for, and closes it all in a safe order."""

from contextlib import ExitStack, closing
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any, Self

from rig.bench import camera_check, config
from rig.bench.config import load_bench_config
from rig.bench.connect import Bench, open_bench
from rig.console.live_view import RerunView
from rig.console.terminal import Console
from rig.errors import Refused
from rig.prompts import Questions
from rig.recordings.recorder import Recorder
from rig.rollouts.supervisor import Shutdown


class Launch:
    def __init__(self, folder: Path, yes: bool, view: bool = False) -> None:
        self.file = load_bench_config(folder)
        self.stack = ExitStack()
        self._yes, self._view = yes, view
        self._recorder: Recorder | None = None

    def __enter__(self) -> Self:
        # Closed after all that follows, so that no Ctrl-C can cut the last save short.
        self.console = self.stack.enter_context(closing(Console(self._yes)))
        if self._view:
            self.console.watch_with(self.stack.enter_context(closing(RerunView())))
        if self.file.kind == "sim":
            reason = "" if self.file.exists else "There is no bench.toml here. "
            self.console.say(f"{reason}This is the simulated bench.")
        return self

    def __exit__(self, *_: object) -> None:
        self.stack.close()

    def open(self, lockstep: bool = False, leader: bool = False, cameras: bool = True) -> Bench:
        """A bench that is fit to run, with each camera under its right name."""
        devices = self.stack.enter_context(ExitStack())
        bench = open_bench(self.file, devices, lockstep=lockstep, leader=leader, cameras=cameras)
        bench.loop.refuse_unfit()
        comparison = camera_check.compare(bench)
        for remark in comparison.remarks:
            self.console.say(f"{remark.finding} {remark.remedy}")
        if not (swaps := comparison.swaps):
            return replace(bench, cameras_moved_px=comparison.moved_px)
        problem = camera_check.describe_swaps(swaps)
        if not (
            self.console.attended
            and sorted(swaps) == sorted(swaps.values())
            and Questions(self._yes).confirm(f"{problem} Rebind them in bench.toml?", "nothing")
        ):
            raise Refused(
                f"{problem} Exchange their `source` in {self.file.path}; in a terminal, rig "
                "offers to.",
                "If they are meant to be so, `rig views` takes new reference views.",
            )
        devices.close()
        config.rebind(self.file.path, swaps)
        self.file = load_bench_config(self.file.folder)
        return self.open(lockstep, leader, cameras)

    def record(self, bench: Bench, out: Path | None, label: str) -> Recorder:
        if out is None:
            stamp = f"{datetime.now():%Y-%m-%d_%H-%M-%S}"
            out = self.file.folder / "recordings" / f"{stamp}_{label}"
        self._recorder = Recorder(out, bench.recording_spec(), patient=bench.lockstep)
        self.stack.callback(self._close_recorder)
        return self._recorder

    def conclude(self, shutdown: Shutdown) -> dict[str, Any]:
        """Finish saving, and return what every moving command reports."""
        result: dict[str, Any] = {"bench": self.file.kind, "arm": shutdown.arm}
        fault = shutdown.fault
        if recorder := self._recorder:
            self._recorder = None
            if (unsaved := recorder.close()) and unsaved is not fault:
                self.console.say(f"Fault: {unsaved}")
            fault = fault or unsaved
            result["recording"] = str(recorder.root.absolute()) if recorder.episodes else None
            if recorder.episodes:
                self.console.say(f"Recording: {recorder.root}")
        return result | {"fault": fault and fault.label}

    def _close_recorder(self) -> None:
        if self._recorder:
            self._recorder.close()
