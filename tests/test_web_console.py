"""The console in a browser: by clicks alone in Chromium, and over a bad connection."""

import json
import re
import sys
import time
from contextlib import closing

import numpy as np
import pytest
from playwright.sync_api import expect
from websockets.sync.client import connect

from rig.console import choices
from rig.console.operator import STOP, Cue, Message, Prompt, Reply, Screen
from rig.console.web import console as web
from rig.errors import Refused
from rig.frames import StampedImage
from rig.recordings.reader import Dataset
from tests.support.bench_page import DESKTOP, PHONE, BenchPage, Served
from tests.support.benches import BLUE, RED, pty_arm, wait_until, write_bench, write_policy
from tests.support.browser import headless_chromium
from tests.support.data import REST
from tests.support.sessions import trials_in
from tests.support.stepped import ELBOW, PAN

MARKUP = "<img src=x onerror=alert(1)> & [red]"
PLAN = f"""
stages = ["grasped", "<b>placed"]
[[conditions]]
name = "cube"
setup = "{MARKUP}"
task = "Lift it"
scenes = 1
"""
DRAWN = '{"drawn": {}}'
both_sizes = pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["phone", "desktop"])


@pytest.fixture(scope="module")
def browser():
    usual_s = sys.getswitchinterval()
    sys.setswitchinterval(0.0002)  # or driving the browser would silence the virtual bus
    with headless_chromium() as browser:
        yield browser
    sys.setswitchinterval(usual_s)


@pytest.fixture
def tab(browser, stack):
    return lambda url, size=DESKTOP: stack.enter_context(closing(BenchPage(browser, url, size)))


@pytest.fixture
def console(stack):
    return stack.enter_context(closing(web.WebConsole("")))


def show(console, prompt):
    console.show(Screen(prompt, 0.0, None, {}, None))
    return prompt


def next_reply(console):
    replies = []
    wait_until(lambda: replies.append(console.poll()) or replies[-1], 10)
    return replies[-1]


def shows_colour(page, wanted):
    wait_until(lambda: wanted(*page.colour()), 20, page.colour)


@both_sizes
def test_a_blind_session_with_a_reload_and_a_second_tab(tmp_path, stack, tab, size):
    write_bench(tmp_path, (wire := pty_arm(stack)).port, {"front": RED, "wrist": BLUE})
    write_policy(tmp_path, "zebra")
    write_policy(tmp_path, "quokka")
    (tmp_path / "plan.toml").write_text(PLAN)
    command = ("session", "--plan", "plan.toml", "--out", "out", "--web", "zebra", "quokka")
    rig = stack.enter_context(closing(Served(tmp_path, *command)))
    first, second, heard = tab(rig.url, size), tab(rig.url, size), []
    for each in (first, second):
        each.page.on(
            "websocket", lambda socket: socket.on("framereceived", lambda f: heard.append(f))
        )
        each.page.on("response", lambda response: heard.append(f"{response.url}{response.headers}"))

    first.open().sees("The arm moves once you start.")
    shows_colour(first, lambda red, green, blue: red > 200 and blue < 50)
    assert not any(wire.powered())
    first.click("start")
    first.click("start", after=f"Set up: {MARKUP}")
    first.sees("Running", "#state")
    first.click("stop")
    first.sees("How did episode 0 go?")
    first.page.reload()
    first.click("grasped", after="How did episode 0 go?")

    first.sees("Episode 1: scene 1 of 1 (2 of 2)")
    shows_colour(first, lambda red, green, blue: abs(red - blue) < 20)  # the colours have merged
    first.page.get_by_role("checkbox").click()
    shows_colour(first, lambda red, green, blue: red > 200 and blue < 50)
    second.open().click("start", after="Episode 0: failure")
    first.sees("Running", "#state")
    second.click("<b>placed")
    first.click("show the result", after="The session is over")
    second.sees("rig has ended")
    rig.wait()

    assert not any(wire.powered()) and first.page.locator("#lost").is_hidden()
    assert [(each.outcome, each.stage) for each in trials_in(tmp_path / "out")] == [
        ("failure", 1),
        ("success", 2),
    ]
    sent = "".join(
        each if isinstance(each, str) else each[:200].decode("latin-1") for each in heard
    )
    assert "JFIF" in sent and "Set up" in sent
    for tell in ("zebra", "quokka", "shoulder_pan", "starved", "latency"):
        assert tell not in sent


@both_sizes
def test_a_recording_with_a_fault_and_its_resume(tmp_path, stack, tab, size):
    wire, leader = pty_arm(stack), pty_arm(stack, REST + 5 * np.eye(6)[PAN])
    write_bench(tmp_path, wire.port, {"front": RED}, leader.port)
    command = ("record", "--task", MARKUP, "--episodes", 3, "--out", "out", "--web", "--json")
    rig = stack.enter_context(closing(Served(tmp_path, *command)))
    page = tab(rig.url, size).open()
    page.click("start")
    page.sees(f"Task: {MARKUP}")
    page.sees("shoulder_pan", "#joints")
    page.click("next", after="Recording episode 0 (1 of 3)")
    page.click("next", after="Reset the scene")

    page.sees("Recording episode 1 (2 of 3)")
    wire.bus.servos[ELBOW].power_off()
    page.sees("elbow_flex", "#fault")
    wire.bus.servos[ELBOW].power_cycle()
    page.click("resume")
    page.click("finish", after="Recording episode 2 (3 of 3)")
    page.sees("rig has ended")
    page.sees("The arm is at rest", "#log")

    faults = [episode["fault"] for episode in json.loads(rig.wait())["episodes"]]
    assert [fault and fault.split(":")[0] for fault in faults] == [None, "silent", None]
    assert [episode.task for episode in Dataset(tmp_path / "out").episodes] == [MARKUP] * 3
    assert not any(wire.powered())


def test_each_picture_has_its_age_and_the_size_that_it_is_shown_in(console, tab):
    pixels = np.full((480, 640, 3), RED, np.uint8)
    images = {MARKUP: StampedImage(pixels, 60, 60), "stalled": StampedImage(pixels, 0, 0)}
    page = tab(console.server.url, PHONE).open()
    console.show(Screen(Prompt("playing", "Rolling"), 60, 11.2, images, None))
    page.sees("12", "#left")
    expect(page.page.locator("figure").last).to_contain_text(re.compile(r"stalled6\d s old"))
    expect(page.page.locator("canvas").first).to_have_attribute("width", "160")
    page.page.get_by_text(MARKUP).click()
    expect(page.page.locator("canvas").first).to_have_attribute("width", "320")


def test_keys_typing_sounds_and_a_double_click(console, tab):
    page = tab(console.server.url)
    page.page.add_init_script(
        "window.notes = []; OscillatorNode.prototype.start = function () {"
        " notes.push(this.frequency.value) }; OscillatorNode.prototype.stop = () => {}"
    )
    keys, buttons = page.page.keyboard, page.page.locator("#choices button")

    def ask(*offered, **more):
        prompt = show(console, Prompt("verdict", offered[0].label, offered, **more))
        page.sees(prompt.title, "#title")
        expect(buttons.first).to_be_enabled()
        return prompt.id

    page.open()
    asked = ask(choices.SUCCESS, choices.FAILURE)
    buttons.first.dblclick()
    keys.press(" ")
    assert [next_reply(console), next_reply(console).choice_id] == [Reply(asked, "success"), "stop"]

    asked = ask(choices.NEXT, choices.REDO)
    keys.down("ArrowLeft")
    expect(buttons.first).to_be_enabled()
    keys.down("ArrowLeft")  # it is held down, and repeats
    assert next_reply(console) == Reply(asked, "redo")

    asked = ask(choices.KEEP_TEXT, choices.BACK, text="it ")
    keys.type("fell é\n")
    assert next_reply(console) == Reply(asked, "keep", "it fell é")

    page.sees("Sound on", "#sound")
    console.notify(Cue("start"))
    console.notify(Cue("end"))
    wait_until(lambda: page.page.evaluate("notes") == [660, 990, 660, 440], 10)


def test_a_page_says_that_it_has_lost_rig_and_finds_it_again(console, tab, monkeypatch):
    console.notify(Message("Once only"))
    page = tab(console.server.url, PHONE).open()
    page.sees("Once only", "#log")
    log = web.view.log

    def fall_silent(news):  # once, and with the socket open, as when the Wi-Fi fails
        monkeypatch.undo()
        time.sleep(2.2)
        return log(news)

    monkeypatch.setattr(web.view, "log", fall_silent)
    expect(page.page.get_by_role("alert")).to_contain_text("Stop does not work")
    expect(page.page.locator("#stop")).to_be_disabled()
    expect(page.page.locator("#stop")).to_be_enabled(timeout=10_000)
    assert page.page.locator("#lost").is_hidden()
    assert page.page.locator("#log li").all_inner_texts() == ["Once only"]


def test_a_slow_page_gets_no_queue_and_only_its_stop_counts_late(console, monkeypatch):
    monkeypatch.setattr(web, "LOST_S", 0.5)
    asked = show(console, Prompt("ready", "Ready", (choices.START,))).id
    assert console.is_lost()

    def send(choice_id, text=""):
        socket.send(
            json.dumps({"reply": {"prompt_id": asked, "choice_id": choice_id, "text": text}})
        )

    with connect(console.server.url.replace("http", "ws", 1) + "updates", proxy=None) as socket:
        socket.recv()
        socket.send(DRAWN)
        for nonsense in ("", "{", '{"reply": {"prompt_id": "1"}}', b"\x00"):
            socket.send(nonsense)
        send("start", "a\x1b[2Jb\n")
        assert next_reply(console) == Reply(asked, "start", "a[2Jb") and not console.is_lost()

        socket.recv()
        with pytest.raises(TimeoutError):
            socket.recv(0.6)
        assert console.is_lost()
        socket.send(DRAWN)  # these three were held up on the way
        send("start")
        send("stop")
        assert next_reply(console).choice_id == STOP.id


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        ("replay --web demos", ""),
        ("replay demos --web", ""),
        ("replay demos --web --yes", ""),
        ("replay --web 0.0.0.0 demos", "0.0.0.0"),
        ("replay --web 8080 demos", "8080"),
        ("replay demos --web=bench", "bench"),
        ("teleop --web bench", "bench"),
        ("replay demos", None),
    ],
)
def test_the_address_may_be_left_out(rig, monkeypatch, typed, address):
    def refuse(options):
        raise Refused(f"{options.web!r} {getattr(options, 'recording', 'demos')}")

    monkeypatch.setattr("rig.rollouts.replay.replay", refuse)
    monkeypatch.setattr("rig.rollouts.teleop.teleoperate", refuse)
    assert rig(*typed.split(), expect=2).err.strip() == f"{address!r} demos"
