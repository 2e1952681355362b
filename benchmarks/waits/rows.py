"""The table's rows: what is timed, on which two inputs, and against which peer."""

import html
import json
import re
import shutil
import time
import urllib.request
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from urllib.parse import urlencode

from benchmarks.waits import exporting
from benchmarks.waits.grow import set_scenes
from benchmarks.waits.inputs import SESSION, Inputs, link_copy
from benchmarks.waits.programs import Program, Wait, read_until
from rig.history.site import REPORT_PAUSE_S

HERE = Path(__file__).parent
TRIALS, RECORDINGS, EPISODES, FRAMES = (10, 1000), (20, 200), (10, 500), (50, 500)


@dataclass(frozen=True, slots=True)
class Turn:
    """One program's go at one input, in an empty folder."""

    inputs: Inputs
    program: Program
    size: int
    folder: Path

    def rig(self, line: str, *more: object, until: str = "", status: int = 0) -> Wait:
        return self.program.rig(self.folder, line, *more, until=until, status=status)

    def call(self, code: str) -> Wait:
        return self.program.python(self.folder, "-c", f"import rig\n{code}")

    def session(self) -> Path:
        return link_copy(self.inputs.session(self.program, self.size), self.folder / "kept")

    def run(self) -> Path:
        return link_copy(self.inputs.run(self.program, self.size), self.folder / "kept")

    def packed(self) -> Path:
        return link_copy(self.inputs.packed(self.size), self.folder / "packed")

    def without_cache(self) -> "Turn":
        return replace(self, program=replace(self.program, cache=self.folder / "cache"))


type Job = Callable[[Turn], Wait | Mapping[str, Wait]]  # several lines, by their names' ends


@dataclass(frozen=True, slots=True)
class Row:
    name: str
    job: Job
    sizes: tuple[int, ...] = (0,)
    unit: str = ""
    released: int = 0  # on so many of the sizes, the released rig does the same job
    lerobot: int = 0  # or LeRobot does `in_lerobot`
    in_lerobot: Job | None = None
    warms_up: bool = False  # by itself, so that one try is enough


def _list(turn: Turn) -> dict[str, Wait]:
    turn, folder = turn.without_cache(), turn.inputs.sessions(turn.size)
    waits = {when: turn.rig("list", folder) for when in ("the first time", "again")}
    assert all(wait.printed.count("finished") == turn.size for wait in waits.values())
    return waits


def _resume(turn: Turn) -> Wait:
    set_scenes(kept := turn.session(), scenes := turn.size // 2 + 1, finished=False)
    return turn.rig(f"{SESSION} --trials {scenes} --out", kept, until="Resuming")


def _export(job: str, in_rig: bool, turn: Turn) -> Wait:
    """Do one of the jobs of `exporting`, and check how many frames it has kept."""
    if job == "drop":
        dropped = exporting.every(exporting.DROPPED_EVERY, turn.packed())
        line, frames = f"packed --drop {','.join(map(str, dropped))}", turn.size - len(dropped)
        frames *= exporting.FRAMES
    else:
        for name in ("monday", "tuesday"):
            link_copy(turn.inputs.rollouts(turn.size // 2), turn.folder / name)
        helped = len(exporting.every(exporting.HELPED_EVERY, turn.folder / "monday"))
        line, frames = {
            "successes": (
                "monday tuesday --only success",
                (turn.size - 2 * helped) * exporting.FRAMES,
            ),
            "corrections": ("monday --only corrections", helped * len(exporting.HELPED)),
        }[job]
    if in_rig:
        wait = turn.rig(f"export {line} --out out")
    else:
        wait = turn.program.python(turn.folder, HERE / "exporting.py", job)
    assert json.loads((turn.folder / "out/meta/info.json").read_text())["total_frames"] == frames
    return wait


def _drop(in_rig: bool, turn: Turn) -> dict[str, Wait]:
    """Dropping episodes is LeRobot's best case, so its work is also timed without the imports."""
    whole = own = _export("drop", in_rig, turn)
    if in_rig:
        shutil.rmtree(turn.folder / "out")
        own = turn.program.python(turn.folder, HERE / "exporting.py", "drop-in-rig")
    return {"": whole, "without the imports": Wait(float(own.printed.split()[-1]))}


def _ask_checkpoint(turn: Turn, frames: int) -> Wait:
    line = f"compare --units degrees --keep-flawed --json --frames {frames} --policy"
    return turn.rig(line, turn.inputs.checkpoint(), "--dataset", turn.inputs.packed(EPISODES[0]))


def _export_checkpoint(turn: Turn) -> None:
    """A checkpoint's first use traces it, which `benchmarks.rollout` leaves out too."""
    if not (turn.program.cache / "exports").exists():
        _ask_checkpoint(turn, 1)


def _compare(turn: Turn) -> Wait:
    """With the checkpoint's export cached, and none of its predictions."""
    program, log = turn.program, turn.folder / "engine.log"
    _export_checkpoint(turn)
    shutil.rmtree(program.cache / "predictions", ignore_errors=True)
    if program != turn.inputs.today:
        return _ask_checkpoint(turn, turn.size)
    program = program.with_variables(
        PYTHONPATH=f"{program.tree}:{HERE / 'engine_clock'}", ENGINE_LOG=log
    )
    wait = _ask_checkpoint(replace(turn, program=program), turn.size)
    answers_s = [*map(float, log.read_text().split())]
    assert len(answers_s) == turn.size
    return replace(wait, remark=f"engine busy {sum(answers_s) / wait.seconds:.0%}")


def _probe(turn: Turn) -> dict[str, Wait]:
    """With the checkpoint's export cached, and at first none of its features."""
    inputs, line = turn.inputs, "probe --out probe.png --policy"
    _export_checkpoint(turn)
    shutil.rmtree(turn.program.cache / "probes", ignore_errors=True)
    given = (inputs.checkpoint(), "--dataset", inputs.rollouts(5), "--reference", turn.packed())
    return {when: turn.rig(line, *given) for when in ("the first time", "again")}


def _visit(url: str, **posted: object) -> Wait:
    """Fetch a page, and any that it leads on to."""
    opener, began_s = (
        urllib.request.build_opener(urllib.request.ProxyHandler({})),
        time.perf_counter(),
    )
    with opener.open(url, urlencode(posted).encode() if posted else None) as answer:
        text = answer.read().decode(errors="replace")
    return Wait(time.perf_counter() - began_s, printed=html.unescape(text))


def _browse(turn: Turn, folder: Path, pages: Callable[[str], dict[str, Wait]]) -> dict[str, Wait]:
    began_s = time.perf_counter()
    with turn.program.started(turn.folder, "-m", "rig", "web", folder) as process:
        url = re.findall(r"http://\S+", read_until(process, "Open http"))[-1]
        return {"to its address": Wait(time.perf_counter() - began_s), **pages(url)}


def _web_list(turn: Turn) -> dict[str, Wait]:
    def pages(url: str) -> dict[str, Wait]:
        return {"the list, the first time": _visit(url), "the list again": _visit(url)}

    return _browse(turn.without_cache(), turn.inputs.sessions(turn.size), pages)


def _web_recording(turn: Turn) -> dict[str, Wait]:
    def pages(url: str) -> dict[str, Wait]:
        episode = f"{url}episode?name=kept&episode="
        waits = {
            "a recording": _visit(f"{url}recording?name=kept"),
            "an episode": _visit(f"{episode}3"),
            "a video": _visit(f"{url}video?name=kept&episode=3&camera=front"),
            "the report": _visit(f"{url}report?name=kept"),
            "a verdict, to the next page": _visit(f"{episode}3", seen=1, note="Third"),
        }
        time.sleep(REPORT_PAUSE_S + 0.2)
        waits["a verdict while the report is redrawn"] = last = _visit(
            f"{episode}4", seen=1, note="Fourth"
        )
        assert "Fourth" in last.printed
        return waits

    waits = _browse(turn, turn.session().parent, pages)
    del waits["to its address"]
    return waits


def _replay(turn: Turn) -> Wait:
    return turn.rig("replay --episode 1 --lockstep --yes", turn.run())


_READ = """
dataset = rig.Dataset("packed")
last = dataset.episodes[-1]
dataset.motion(last), [*dataset.pictures(last, "front", range(last.length))]
"""
_SCORE = "score --episode 3 --verdict failure"
_APPEND = "run --policy hold --seconds 1 --lockstep --yes --out"


def rows(scenes: int) -> list[Row]:
    """Every row. `scenes` is the length of the long simulated session."""
    on_trials = partial(Row, sizes=TRIALS, unit="episodes")
    on_footage = partial(Row, sizes=EPISODES, unit="episodes")

    def export(name: str, job: Callable[[bool, Turn], Wait | dict[str, Wait]], peers: int) -> Row:
        own, theirs = partial(job, True), partial(job, False)
        return on_footage(f"export, {name}", own, lerobot=peers, in_lerobot=theirs)

    def calling(name: str, given: Callable[[Turn], Path], code: str, row: partial[Row]) -> Row:
        def job(turn: Turn) -> Wait:
            given(turn)
            return turn.call(code)

        return row(name, job)

    more = "rig.session(out='kept', more=1)"
    return [
        Row("start-up, --help", lambda t: t.rig("--help"), released=1),
        Row("doctor", lambda t: t.rig("doctor", status=1), released=1),
        Row("policy list", lambda t: t.rig("policy list"), released=1),
        Row("world view", lambda t: t.rig("world view --out world.png")),
        Row("record, simulated", lambda t: t.rig("record --task cube --lockstep --yes")),
        Row("list", _list, RECORDINGS, "sessions"),
        on_trials("show", lambda t: t.rig("show", t.session())),
        on_trials("show --episode", lambda t: t.rig("show --episode 3", t.session())),
        on_footage("check", lambda t: t.rig("check", t.packed(), status=1), released=1),
        on_trials("report", lambda t: t.rig("report", t.session()), released=2),
        on_trials(
            "report --html",
            lambda t: t.rig("report --html page.html", t.session()),
            released=1,
        ),
        on_trials("score", lambda t: t.rig(_SCORE, t.run()), released=2),
        on_trials("score, with a session's report", lambda t: t.rig(_SCORE, t.session())),
        on_trials("run --out, appending 1 s", lambda t: t.rig(_APPEND, t.run()), released=2),
        on_trials("session, until it resumes", _resume, released=2),
        on_trials("replay, in lockstep", _replay),
        export("successes", partial(_export, "successes"), 2),
        export("corrections", partial(_export, "corrections"), 1),
        export("dropping episodes", _drop, 2),
        Row("compare, ACT", _compare, FRAMES, "frames", released=1, warms_up=True),
        on_footage("probe, ACT", _probe, warms_up=True),
        Row(
            "session, simulated",
            lambda t: t.rig(f"session --policy act_bc --policy scripted --trials {t.size}"),
            tuple(dict.fromkeys((min(2, scenes), scenes))),
            "scenes",
            released=2,
        ),
        Row("web", _web_list, RECORDINGS, "sessions"),
        on_trials("web", _web_recording),
        Row("import rig", lambda t: t.call("")),
        calling("rig.Dataset, reading an episode", Turn.packed, _READ, on_footage),
        calling(
            "rig.compare, state-copy",
            Turn.packed,
            "rig.compare('packed', window=50, keep_flawed=True)",
            on_footage,
        ),
        calling("rig.check, simulated", Turn.session, "rig.check('kept')", on_trials),
        calling("rig.report", Turn.session, "rig.report('kept')", on_trials),
        calling(
            "rig.run, appending 1 s",
            Turn.run,
            "rig.run('hold', seconds=1, lockstep=True, yes=True, out='kept')",
            on_trials,
        ),
        calling("rig.session, one more scene", Turn.session, more, on_trials),
    ]
