"""`rig list`, `rig show` and `rig web`."""

import json
import os
import re
import shutil
import signal
import subprocess
import urllib.error
import urllib.request
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlencode

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import rig as api
from rig.console.web.server import WebServer
from rig.frames import Event
from rig.history import reading
from rig.history import recording as opening
from rig.history.site import Site
from rig.joints import SIDES, TWO_ARMS
from rig.recordings.notes import Summary, TrialInfo, Verdict
from rig.recordings.recorder import Recorder
from rig.sessions.plan import Condition, Plan
from rig.sessions.stored import Request, Stored, default_folder, read_stored
from tests.support.benches import RED, RIG, wait_until
from tests.support.browser import headless_chromium
from tests.support.data import coloured
from tests.support.datasets import wander, write_dataset
from tests.support.recording import BENCH, SETUP, _frame, record
from tests.support.sessions import trials_in, write_session

RELEASED = Path(__file__).parent / "released"
NASTY = '<script>alert(1)</script> "><b> [bold] {{ 7*7 }}'
NAMES = ("zebra", "yak")
# What only some policies have in their trials, below.
SECRETS = (*NAMES, "policy-lost", "speed", "77.7", "c0ffee", "self-collision")
PLAN = Plan((Condition("near", 2),), stages=("grasped", "placed"), reasons=("dropped",))


def write_blind(root, outcomes=("success", "lost", "unscored"), finished=False, frames=6):
    """A session in which every policy leaves its mark wherever it can."""
    settings = {name: {"card": {"task": name}, "weights_hash": "c0ffee"} for name in NAMES}
    stored = Stored.new(Request(PLAN, 0, blind=True), settings)
    with closing(Recorder(root, SETUP)) as recorder:
        for number, outcome in enumerate(outcomes):
            name, lost = NAMES[number % 2], outcome == "lost"
            for at in range(frames):
                events = (Event("speed", "elbow_flex"), Event("chunk")) if at in (2, 3) else ()
                frame = replace(_frame(), time_s=at / 30, goal=_frame().goal + at, events=events)
                recorder.add(frame)
            verdict = Verdict("failure", "rig", reason="policy-lost") if lost else Verdict(outcome)
            summary = Summary(
                frames, f"policy-lost: Policy {name} failed." if lost else None, 30, 3, 2, 77.7,
                {"speed": 2}, standstill=f"{name} stood still",
            )  # fmt: skip
            notes = BENCH.bench.notes(name, name)  # the released rig gave the name as the task
            recorder.finish(
                type(notes)(
                    bench="real", calibration=notes.calibration, safety={}, task=name, policy=name,
                    settings=settings[name], session=TrialInfo(stored.design, number // 2, "near"),
                    summary=summary, verdicts=() if outcome == "unscored" else (verdict,),
                    events_before={"self-collision": 1},
                )
            )  # fmt: skip
    Stored(stored.design, PLAN, 0, stored.scenes, settings, finished).write(root)
    return root


def assert_tells_nothing(text):
    assert not [secret for secret in SECRETS if secret in text]


def listed(rig, *arguments):
    entries = rig("list", *arguments, "--json").json["recordings"]
    return {Path(entry["path"]).name: entry for entry in entries}


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "recordings").mkdir()
    return tmp_path / "recordings"


@pytest.fixture
def site(folder, stack):
    pages = stack.enter_context(closing(Site(folder)))
    pages.url = stack.enter_context(closing(WebServer(pages.routes))).url
    return pages


def fetch(site, page, form=None, headers=(), **query):
    """The status, headers and body of the page that a request ends on."""
    url = f"{site.url}{page}?{urlencode(query)}"
    request = urllib.request.Request(url, form and urlencode(form).encode(), dict(headers))
    try:
        response = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request)
    except urllib.error.HTTPError as error:
        response = error
    with response:
        # A nonce is random, and may spell a short name.
        text = f"{response.headers}{response.read().decode(errors='replace')}"
        return response.status, re.sub(r'nonce[-=]"?[\w-]+', "", text)


@contextmanager
def visiting(url, width):
    """Fails if a page reports an error, opens a dialog or reaches for another site."""
    troubles = []
    with headless_chromium() as browser:
        page = browser.new_page(viewport={"width": width, "height": 844})
        for event in ("pageerror", "dialog"):
            page.on(event, lambda trouble: troubles.append(trouble))
        page.on("console", lambda said: said.type == "error" and troubles.append(said.text))
        page.on("request", lambda r: r.url.startswith((url, "data:")) or troubles.append(r.url))
        page.goto(url)
        yield page
    assert not troubles


def test_released_recordings_are_listed_shown_and_browsed(folder, rig, site):
    for root in RELEASED.glob("*/recordings/*"):
        shutil.copytree(root, folder / root.name)
    entries = listed(rig)
    assert {name: (e["episodes"], e["finished"], e["blind"]) for name, e in entries.items()} == {
        "rollouts": (2, True, False),
        "session_6f28f6ee_1": (2, False, True),
        "finished": (4, True, False),
        "session_4bddae64_1": (1, False, False),
    }
    assert re.search(r"2027-01-01 07:57 .*finished +hold 0 of 2, scripted 2 of 2", rig("list").out)
    for name, entry in entries.items():
        reported = rig("report", folder / name, "--json").json["policies"]
        tallies = {
            k: {"successes": v["successes"], "trials": v["trials"]} for k, v in reported.items()
        }
        assert entry["policies"] == sorted(reported) and entry["date"] == "2027-01-01"
        assert entry["tallies"] == ({} if entry["blind"] else tallies)
        assert len(rig("show", folder / name, "--json").json["episodes"]) == entry["episodes"]
        assert "Verdicts" in rig("show", folder / name, "--episode", 0).out
        for page in ("recording", "episode", "video"):
            assert fetch(site, page, name=name, episode=0, camera="front")[0] == 200
    assert fetch(site, "report", name="finished")[0] == 200


def test_an_unchanged_recording_is_not_read_again_and_a_verdict_shows_at_once(
    folder, rig, monkeypatch
):
    for name in ("one", "deeper/two"):
        record(folder / name, [5, 5], verdicts={0: "failure"})
    assert listed(rig)["two"]["unscored"] == 1
    read, trials_of = [], opening.read_trials
    monkeypatch.setattr(opening, "read_trials", lambda d: read.append(d.name) or trials_of(d))
    rig("score", folder / "one", "--episode", 1, "--verdict", "success")
    assert listed(rig)["one"]["tallies"] == {"test": {"successes": 1, "trials": 2}}
    assert read == ["recordings/one"]
    monkeypatch.setenv("RIG_CACHE", str(folder / "one/meta/info.json"))  # which is no folder
    assert len(listed(rig)) == 2


@pytest.mark.parametrize(
    ("pattern", "content", "words"),
    [
        ("meta/info.json", None, "no meta/info.json"),
        ("meta/info.json", b"{", "its metadata cannot be read"),
        ("meta/episodes/*/*", None, "lists 0 of its 3 episodes"),
        ("data/*/file-001*", b"PAR1", "file-001.parquet cannot be read"),
        ("videos/*/*/file-001*", None, "Episode 1 lacks videos/"),
        ("videos/*/*/file-002*", b"\0\0\1\0mdat", "episode 2 is cut off"),
        ("session.json", b"[", "session.json cannot be read"),
    ],
)
def test_a_damaged_recording_is_listed_with_its_reason(folder, rig, site, pattern, content, words):
    shutil.copytree(write_blind(folder / "whole"), folder / "damaged")
    assert not any(entry["problem"] for entry in listed(rig).values())
    file = next((folder / "damaged").glob(pattern))
    file.write_bytes(content) if content else file.unlink()
    entries = listed(rig)
    assert words in entries["damaged"]["problem"] and entries["whole"]["problem"] is None
    assert entries["damaged"]["tallies"] == {} and words in rig("list").out
    for page in ("", "recording"):
        text = fetch(site, page, name="damaged")[1]
        assert words in text
        assert_tells_nothing(text)


def test_other_folders_are_listed_as_what_they_are(tmp_path, folder, rig, site, stack):
    assert "no recording" in rig("list").err and "no folder" in rig("list", "nope", expect=2).err
    write_dataset(folder / "stock", [wander(0)], pictures={"top": lambda n: coloured(RED, 40)})
    write_blind(folder / "unplayed", ())
    record(folder / "running", [5])
    stack.enter_context(closing(Recorder(folder / "running", SETUP)))
    (folder / "notes.txt").write_text("mine")
    entries = listed(rig, folder)
    assert {name: (e["kind"], e["episodes"], e["finished"]) for name, e in entries.items()} == {
        "stock": ("dataset", 1, True),
        "unplayed": ("session", 0, False),
        "running": ("run", 1, False),
    }
    assert "no episode yet" in rig("show", folder / "unplayed").out
    assert "Task: pick" in rig("show", folder / "stock", "--episode", 0).out
    status, text = fetch(site, "episode", name="stock", episode=0)
    assert status == 200 and "<video" in text and "<form" not in text
    status, text = fetch(
        site, "episode", {"seen": 0, "verdict": "success"}, name="running", episode=0
    )
    assert status == 409 and "Another rig is writing" in text


def test_an_episode_is_shown_with_its_fault_events_and_verdicts(folder, rig):
    root = write_blind(folder / "over", ("success", "lost", "failure", "failure"), finished=True)
    rig("score", root, "--episode", 1, "--note", NASTY)
    (view,) = rig("show", root, "--episode", 1, "--json").json["episodes"]
    assert (view["episode"], view["scene"], view["policy"]) == (1, 1, "yak")
    assert view["fault"] == "policy-lost: Policy yak failed."
    assert [verdict["by"] for verdict in view["verdicts"]] == ["rig", "operator"]
    span = {"ticks": 2, "first_s": pytest.approx(2 / 30), "last_s": pytest.approx(3 / 30)}
    assert view["guard_events"] == [{"reason": "speed", "subject": "elbow_flex"} | span]
    said = rig("show", root, "--episode", 1).out
    assert NASTY in said and "Fault: policy-lost" in said and re.search("speed +elbow_flex", said)
    assert "It has 4, from 0" in rig("show", root, "--episode", 4, expect=2).err


def test_every_view_gives_a_trial_the_same_numbers(tmp_path, folder, rig, site):
    root = write_blind(folder / "over", ("failure", "failure", "success", "failure"), finished=True)
    rig("report", root, "--html", "page.html", "--csv", "rows.csv")
    for text in (
        (tmp_path / "page.html").read_text(),
        rig("score", root, "--episode", 2, typed="\n").err,
        fetch(site, "recording", name="over")[1],
        fetch(site, "episode", name="over", episode=2)[1],
    ):
        assert "Episode 2, scene 2" in text and "Episode 4" not in text
    assert re.search(r" 2 +2 +near +zebra +success", rig("show", root).out)
    assert ",2,2,,near,zebra,zebra,success" in (tmp_path / "rows.csv").read_text()


@pytest.mark.parametrize("case", ["unfinished", "unscored", "extended", "without session.json"])
def test_nothing_tells_which_policy_played_in_a_blind_session(folder, rig, site, case):
    last = "unscored" if case == "unscored" else "failure"
    outcomes = ("success", "lost", "failure", last)[: 3 if "json" in case else 4]
    root = write_blind(folder / "blind", outcomes, finished=case == "unscored")
    if case == "extended":
        rig("report", root, "--html", root / "report.html")
        read_stored(root).extended(2, 2).write(root)
    if "json" in case:
        (root / "session.json").unlink()
    entry = listed(rig)["blind"]
    assert (entry["blind"], entry["tallies"], entry["policies"]) == (True, {}, ["yak", "zebra"])
    told = [fetch(site, page, name="blind") for page in ("", "recording", "report")]
    told += [fetch(site, name) for name in ("blind/session.json", "blind/report.html")]
    assert [status for status, _ in told] == [200, 200, 404, 404, 404]
    for number in range(len(outcomes)):
        place = {"name": "blind", "episode": number}
        told += [
            fetch(site, "episode", **place),
            fetch(site, "episode", {"seen": 9, "verdict": "void"}, **place),
            rig("show", root, "--episode", number, "--json"),
            rig("score", root, "--episode", number, typed="\n"),
        ]
    told.append(fetch(site, "episode", {"seen": 1, "note": "hm"}, name="blind", episode=1))
    assert trials_in(root)[1].notes.verdicts[-1].reason == "policy-lost"
    text = f"{told} {rig('show', root, '--json')}"
    assert_tells_nothing(text)
    assert "cut short" in text and not re.search('<[a-z]+ class="(goal|chunk|guarded)"', text)


def test_verdicts_are_saved_once_and_end_in_a_fresh_report(folder, rig, site):
    root = write_blind(folder / "late", ["unscored"] * 4, finished=True)
    (root / "report.html").write_text("stale")

    def post(episode, seen=0, **form):
        return fetch(site, "episode", {"seen": seen, **form}, name="late", episode=episode)

    assert "Episode 2, scene 2" in post(1, verdict="success")[1]
    for form, words in (
        ({"verdict": "failure"}, "has had another verdict"),
        ({"seen": 1, "verdict": "void", "note": "kept"}, "A void needs its reason.</p>"),
        ({"seen": 1, "verdict": "success", "stage": "2"}, "Nothing was changed"),
        ({"seen": 1, "verdict": "great"}, "cannot be `great`"),
        ({"seen": 1, "stage": "7"}, "cannot be `7`"),
    ):
        status, text = post(1, **form)
        assert status == 409 and words in text and f'value="{form.get("note", "")}"' in text
    assert post(1, note="x" * 70_000)[0] == 413
    post(1, 1, verdict="failure", stage="2")  # the stage is as the page showed it
    post(0, verdict="unscored", stage="2")
    post(2, verdict="success")
    assert "Open the report" in post(3, verdict="failure", reason="dropped")[1]
    outcomes = [[v.outcome for v in trial.notes.verdicts] for trial in trials_in(root)]
    assert outcomes == [["success"], ["success", "failure"], ["success"], ["failure"]]
    assert_tells_nothing(fetch(site, "episode", name="late", episode=0)[1])
    site.close()
    assert "zebra leads 2 to 0" in (root / "report.html").read_text()


def test_a_report_is_written_again_once_the_verdicts_pause(folder, site, monkeypatch):
    monkeypatch.setattr("rig.history.site.REPORT_PAUSE_S", 0.05)
    root = write_blind(folder / "paused", ["unscored"] * 4, finished=True)
    (root / "report.html").write_text("stale")
    fetch(site, "episode", {"seen": 0, "note": "Slipped twice"}, name="paused", episode=0)
    wait_until(lambda: "Slipped twice" in (root / "report.html").read_text())


def test_only_the_listed_recordings_videos_are_served(tmp_path, folder, site):
    record(folder / "mine", [5])
    record(tmp_path / "outside", [5])
    asked = {"name": "mine", "episode": 0, "camera": "front"}
    assert fetch(site, "video", headers={"Range": "bytes=4-7"}, **asked)[1].endswith("\nftyp")
    for odd in (
        {"name": "../outside"},
        {"name": tmp_path / "outside"},
        {"camera": ".."},
        {"episode": "²"},
    ):
        assert fetch(site, "video", **asked | odd)[0] == 404


@pytest.mark.parametrize("width", [390, 1280])
def test_a_session_is_played_scored_and_reported_by_clicks(folder, site, width):
    name = "my #1 100% & <b>"
    write_blind(folder / name, ("success", "lost", "failure", "unscored"), True, frames=45)
    at_s = "document.querySelector('video').currentTime"
    with visiting(site.url, width) as page:

        def click(text):
            page.get_by_text(text).click()
            page.wait_for_load_state()
            assert page.evaluate("document.documentElement.scrollWidth") <= width

        click(name)
        click("Give verdicts")
        box = page.locator(".traces").bounding_box()
        page.click(".traces", position={"x": box["width"] * 0.7, "y": 20})
        assert page.evaluate(at_s) == pytest.approx(31.5 / 30, abs=0.02)
        page.locator(".transport input").fill("36")
        assert page.inner_text("output") == "1.2 of 1.5 s"
        page.click(".transport button")
        page.get_by_text("1.5 of 1.5 s").wait_for()
        assert page.evaluate(at_s) > 1.45
        assert_tells_nothing(page.inner_text("body"))
        page.check("[value=failure]")
        page.select_option("select", "1")
        page.fill("[name=note]", NASTY)
        click("Save the verdict")
        assert "zebra" not in page.inner_text("body")
        click("Show the tallies")
        assert NASTY in page.inner_text("body") and "zebra" in page.inner_text("body")
        click("Open the report")
        page.click(".grid a >> nth=1")
        page.click("details[open] .transport button")
        page.locator("details[open]").get_by_text("1.5 of 1.5 s").wait_for()
    verdict = trials_in(folder / name)[3].notes.verdicts[-1]
    assert (verdict.outcome, verdict.stage, verdict.note) == ("failure", 1, NASTY)


def test_an_episode_that_shares_its_video_file_plays_only_its_own_part(folder, site):
    record(folder / "packed", [9, 45])
    (path,) = folder.glob("packed/meta/episodes/*/*.parquet")
    rows, key = pq.read_table(path).to_pylist(), "videos/observation.images.front"
    rows[0] |= {f"{key}/file_index": 1, f"{key}/from_timestamp": 0.5}
    pq.write_table(pa.Table.from_pylist(rows), path)
    with visiting(site.url, 390) as page:
        page.goto(f"{site.url}episode?name=packed&episode=0")
        page.click(".transport button")
        page.get_by_text("0.3 of 0.3 s").wait_for()
        page.get_by_role("button", name="Play").wait_for()
        at_s = page.evaluate("document.querySelector('video').currentTime")
    assert at_s == pytest.approx(0.5 + 8.5 / 30, abs=0.01)


def test_a_run_of_two_arms_is_shown_with_a_trace_for_each_joint(tmp_path, rig, site):
    arms = "".join(f'[follower.{side}]\nport = "virtual"\n' for side in SIDES)
    (tmp_path / "bench.toml").write_text(arms)

    def far(observation):
        return [observation.state + 30 * (np.array(TWO_ARMS.names) == "right_shoulder_pan")] * 9

    root = api.run(far, units="degrees", seconds=0.3)["recording"]
    (view,) = rig("show", root, "--episode", 0, "--json").json["episodes"]
    assert "right_shoulder_pan" in {event["subject"] for event in view["guard_events"]}
    text = fetch(site, "episode", name=Path(root).name, episode=0)[1]
    assert text.count("<svg") == 12 and re.search("right_shoulder_pan [^<]*guarded", text)


def test_rig_web_prints_its_url_opens_no_bench_and_ends_on_a_signal(tmp_path):
    (tmp_path / "bench.toml").write_text("this is no TOML")
    with subprocess.Popen([*RIG, "web"], cwd=tmp_path, stderr=subprocess.PIPE, text=True) as web:
        try:
            web.url = re.search(r"http://127\.0\.0\.1:\S+", web.stderr.readline())[0]
            assert "no recording here yet" in fetch(web, "")[1]
        finally:
            web.send_signal(signal.SIGTERM)
    assert web.returncode == 0


@pytest.mark.parametrize("name", ["session_2020-02-02_0a0b0c0d_1", "session_0a0b0c0d_3"])
def test_a_command_resumes_its_session_whatever_day_that_was_begun(tmp_path, folder, name):
    def found():
        return default_folder(tmp_path, Request(PLAN, None, True), NAMES, lambda problem: False)

    root = write_blind(folder / name, ["success"])
    assert found() == root
    (root / "session.json").write_text(
        json.dumps(json.loads((root / "session.json").read_text()) | {"finished": True})
    )
    assert re.fullmatch(r"session_\d{4}-\d\d-\d\d_\w{8}_1", found().name) and found() != root


def test_a_form_is_saved_as_it_is_shown_and_a_double_click_saves_it_once(folder, site):
    root = write_blind(folder / "late", ["unscored"])
    for seen, verdict in ((0, "failure"), (1, "void"), (1, "void")):
        form = {"seen": seen, "verdict": verdict, "reason": "bumped"}
        assert fetch(site, "episode", form, name="late", episode=0)[0] == 200
    given = [(each.outcome, each.reason) for each in trials_in(root)[0].notes.verdicts]
    assert given == [("failure", "bumped"), ("void", "bumped")]


def test_an_export_does_not_give_a_blind_session_away(folder, rig):
    assert "still blind" in rig("export", write_blind(folder / "open"), "--out", "x", expect=2).err


def test_a_long_list_is_read_by_several_processes_with_the_same_result(tmp_path, monkeypatch):
    write_session(tmp_path / "0", {"a": "sf", "b": "ff"})
    for name in ("1", "2", "3", os.fsdecode(b"4\xe9"), "5", "6", "7"):
        shutil.copytree(tmp_path / "0", tmp_path / name)
    next((tmp_path / "1").glob("data/*/*")).write_bytes(b"")
    roots = sorted(tmp_path.glob("[0-9]*"))
    alone, read_entry, own = list(reading.read_entries(roots, 0)), reading.read_entry, []
    assert alone[0].episodes == 4 and not alone[0].problem and alone[1].problem

    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(3))
    monkeypatch.setattr(reading, "read_entry", lambda root: own.append(root) or read_entry(root))
    assert list(reading.read_entries(roots, 10**6)) == alone
    # A name that JSON cannot hold ends the second process, whose share this one takes over.
    assert own == [roots[at] for at in (0, 3, 4, 6, 7)]
