"""`rig web`: pages that browse, play and score recordings. It opens no bench."""

import secrets
import signal
import threading
import time
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlencode

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from rig.analysis.pages.playback import playback
from rig.analysis.pages.render import render
from rig.analysis.tally import make_report
from rig.console.web.server import SAFE_HEADERS, WebServer
from rig.errors import Refused, refusing_disk_errors
from rig.history import episodes
from rig.history.entry import when
from rig.history.listing import find_recordings, list_recordings
from rig.history.recording import Recording
from rig.history.verdict_form import OUTCOMES, VerdictForm
from rig.prompts import tell
from rig.recordings.metadata import EpisodeEntry
from rig.recordings.reader import Dataset
from rig.sessions.score import give_verdicts, refresh_report

MAX_FORM_BYTES = 1 << 16
REPORT_PAUSE_S = 2.0


@dataclass(frozen=True, slots=True)
class _Visit:
    """A request: its query, and the form that it has posted."""

    query: Mapping[str, str]
    posted: Mapping[str, str]


def serve_until_stopped(folder: Path, address: str) -> None:
    """Serve the recordings in a folder until Ctrl-C, SIGTERM or a hang-up."""
    with closing(Site(folder)) as site, closing(WebServer(site.routes, address)) as server:
        for name in {"SIGTERM", "SIGHUP"} & {*signal.Signals.__members__}:
            signal.signal(signal.Signals[name], signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            tell(f"{server.invitation()}\nIt shows the recordings in {folder}. Ctrl-C ends it.")
            while True:
                time.sleep(1)


class Site:
    """The pages of one folder. All lie side by side, so that every link can be relative.

    No file of a recording is served but its videos, and no page gets more of a blind trial than
    `Recording.notes` gives a judge.
    """

    def __init__(self, folder: Path) -> None:
        self._folder, self._judging = folder, threading.Lock()
        self._drawing = ThreadPoolExecutor(1, "report")  # matplotlib's settings are global
        self._stale: dict[Path, threading.Timer] = {}  # whose own report is yet to be written again
        pages = {
            "/": self._index,
            "/recording": self._recording,
            "/episode": self._episode,
            "/video": self._video,
            "/report": self._report,
            "/points": self._points,
            "/frame": self._frame,
        }
        self.routes = [Route(path, _endpoint(page)) for path, page in pages.items()]
        self.routes.append(Route("/episode", _endpoint(self._judge), methods=["POST"]))
        self.routes.append(Route("/points", _endpoint(self._click), methods=["POST"]))

    def close(self) -> None:
        """Wait until no recording is left with a report from before its last verdict."""
        with self._judging:
            stale, self._stale = self._stale, {}
        for root in stale:
            self._drawing.submit(_refresh, root)
        self._drawing.shutdown()

    def _index(self, visit: _Visit) -> Response:
        entries = reversed(list_recordings(self._folder).recordings)
        named = {self._name(Path(entry.path)): entry for entry in entries}
        return _page("recordings.html", folder=self._folder.absolute(), entries=named)

    def _recording(self, visit: _Visit) -> Response:
        name, recording = self._open(visit)
        views = episodes.all_episodes(recording, for_judge=True)
        return _page(
            "recording.html",
            name=name,
            entry=recording.entry(),
            views=views,
            saved=_saved(visit, views),
            unscored=[view.episode for view in views if view.outcome == "unscored"],
        )

    def _episode(self, visit: _Visit, error: Refused | None = None) -> Response:
        name, recording = self._open(visit)
        dataset, entry = _episode_of(recording, visit)
        view = episodes.one_episode(recording, entry.index, for_judge=True)
        notes = recording.notes(entry.index, for_judge=True)
        form = VerdictForm.of(recording, notes) if notes else None
        if form and error:  # what was typed is kept, for another try
            typed = {key: text for key, text in visit.posted.items() if key != "seen"}
            form = replace(form, fields=form.fields | typed)
        is_hidden = notes is not None and view.policy is None
        numbers = [each.index for each in dataset.episodes]
        at = numbers.index(entry.index)
        return _page(
            "episode.html",
            409 if error else 200,
            name=name,
            view=view,
            is_hidden=is_hidden,
            playback=playback(dataset, entry, partial(_video_link, name, entry), is_hidden),
            tables=episodes.detail_tables(view),
            form=form,
            outcomes=OUTCOMES,
            error=error,
            saved=_saved(visit, episodes.all_episodes(recording, for_judge=True)),
            before=numbers[at - 1] if at else None,
            after=next(iter(numbers[at + 1 :]), None),
        )

    def _judge(self, visit: _Visit) -> Response:
        """Save a verdict. After a first one, go on to the next episode that has none."""
        with self._judging:
            name, recording = self._open(visit)
            number = _episode_of(recording, visit)[1].index
            if (notes := recording.notes(number, for_judge=True)) is None:
                raise Refused(f"{name} was not recorded by rig, which will not change it.")
            if (form := VerdictForm.of(recording, notes)).is_saved(visit.posted):  # a double click
                return RedirectResponse(_link("episode", name, episode=number, saved=number), 303)
            try:
                with refusing_disk_errors():
                    given = give_verdicts(form.changes(visit.posted, recording, number)).verdicts
            except Refused as error:
                is_option = error.remedy.startswith("Give --")  # which the page does not have
                return self._episode(visit, Refused(error.finding) if is_option else error)
            self._refresh_after_a_pause(recording.root)
        if notes.outcome != "unscored" or given[number] == "unscored":
            return RedirectResponse(_link("episode", name, episode=number, saved=number), 303)
        waiting = [
            n for n, t in recording.trials.items() if t.outcome == "unscored" and n != number
        ]
        if not waiting:
            return RedirectResponse(_link("recording", name, saved=number), 303)
        following = next((n for n in waiting if n > number), waiting[0])
        return RedirectResponse(_link("episode", name, episode=following, saved=number), 303)

    def _refresh_after_a_pause(self, root: Path) -> None:
        """Drawing a report at once would slow the page that follows the verdict."""

        def hand_over() -> None:
            with self._judging:
                if self._stale.get(root) is timer:  # no verdict has come since, nor the end
                    del self._stale[root]
                    self._drawing.submit(_refresh, root)

        timer = self._stale[root] = threading.Timer(REPORT_PAUSE_S, hand_over)
        timer.daemon = True
        timer.start()

    def _video(self, visit: _Visit) -> Response:
        dataset = Dataset(self._root(visit.query.get("name", "")))
        (entry,) = dataset.select([_number(visit)])
        camera = visit.query.get("camera", "")
        file = dataset.video_file(entry, camera) if camera in dataset.cameras else None
        if file is None or not file.is_file():
            raise Refused(f"Episode {entry.index} has no video of a camera `{camera}`.")
        return FileResponse(file, media_type="video/mp4")

    def _report(self, visit: _Visit) -> Response:
        from rig.analysis.pages.session_page import session_page  # matplotlib is slow to import

        name, recording = self._open(visit)
        if recording.blind:
            raise Refused(
                "This session is blind until it is finished and scored, and its report would tell "
                "which policy played."
            )
        report = make_report([recording.name])

        def draw(**values: Any) -> str:
            link = partial(_video_link, name)
            return session_page(report, lambda _, entry, camera: link(entry, camera), **values)

        return self._drawing.submit(_html, draw, back=_link("recording", name)).result()

    def _points(self, visit: _Visit) -> Response:
        from rig.history.points_page import points_view  # MuJoCo is slow to import

        name = visit.query.get("name", "")
        return _page("points.html", name=name, view=points_view(self._root(name), visit.query))

    def _click(self, visit: _Visit) -> Response:
        from rig.history.points_page import take_click

        name = visit.query.get("name", "")
        with self._judging:
            place = take_click(self._root(name), visit.posted)
        return RedirectResponse(_link("points", name, **place.query()), 303)

    def _frame(self, visit: _Visit) -> Response:
        from rig.history.points_page import frame_picture

        picture = frame_picture(self._root(visit.query.get("name", "")), visit.query)
        return Response(picture, media_type="image/png")

    def _open(self, visit: _Visit) -> tuple[str, Recording]:
        name = visit.query.get("name", "")
        return name, Recording(self._root(name))

    def _root(self, name: str) -> Path:
        """The recording of this name. Only one that the list shows can be reached."""
        for root in find_recordings(self._folder):
            if self._name(root) == name:
                return root
        raise Refused(f"There is no recording `{name}` in {self._folder}.")

    def _name(self, root: Path) -> str:
        inside = root.relative_to(self._folder)
        return inside.as_posix() if inside.parts else root.resolve().name


def _refresh(root: Path) -> None:
    try:
        refresh_report(root)
    except Refused as error:
        tell(f"The report of {root} is out of date. {error}")


def _endpoint(page: Callable[[_Visit], Response]) -> Callable[[Request], Awaitable[Response]]:
    """A page as a route's function. It reads files, so it runs on a thread."""

    def answer(visit: _Visit) -> Response:
        try:
            with refusing_disk_errors():
                return page(visit)
        except Refused as error:
            return _page("refusal.html", 404, error=error)

    async def endpoint(request: Request) -> Response:
        body = b""
        async for part in request.stream():
            if len(body := body + part) > MAX_FORM_BYTES:
                return _page("refusal.html", 413, error=Refused("That text is too long to keep."))
        posted = dict(parse_qsl(body.decode(errors="replace"), keep_blank_values=True))
        return await run_in_threadpool(answer, _Visit(request.query_params, posted))

    return endpoint


def _page(template: str, status: int = 200, **values: Any) -> Response:
    return _html(partial(render, template), status, link=_link, when=when, **values)


def _html(draw: Callable[..., str], status: int = 200, **values: Any) -> Response:
    """A page in which only the templates' own scripts may run."""
    nonce, header = secrets.token_urlsafe(16), "Content-Security-Policy"
    policy = f"{SAFE_HEADERS[header]}; script-src 'nonce-{nonce}'"
    text = draw(nonce=nonce, **values).encode(errors="replace")  # a folder's name may be no UTF-8
    return HTMLResponse(text, status, {header: policy})


def _link(page: str, name: str, **query: object) -> str:
    return f"{page}?{urlencode({'name': name, **query}, errors='replace')}"


def _video_link(name: str, entry: EpisodeEntry, camera: str) -> str:
    return _link("video", name, episode=entry.index, camera=camera)


def _number(visit: _Visit) -> int:
    if not (text := visit.query.get("episode", "")).isdecimal() or len(text) > 9:
        raise Refused(f"`{text}` is no episode's number.")
    return int(text)


def _episode_of(recording: Recording, visit: _Visit) -> tuple[Dataset, EpisodeEntry]:
    if recording.dataset is None:
        raise Refused(f"{recording.name} has no episode yet.")
    return recording.dataset, recording.dataset.select([_number(visit)])[0]


def _saved(visit: _Visit, views: list[episodes.EpisodeView]) -> episodes.EpisodeView | None:
    """The episode whose verdict has just been saved."""
    return next((view for view in views if str(view.episode) == visit.query.get("saved")), None)
