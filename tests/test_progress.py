"""The display of progress that every long job shares."""

import io
import sys
import time

import pytest

from rig import progress
from rig.progress import Progress, tracked
from rig.prompts import tell


class Terminal(io.StringIO):
    def isatty(self):
        return True

    def lines(self):
        """What a terminal would show now."""
        shown = []
        for line in self.getvalue().split("\n"):
            seen = ""
            for drawn in line.split("\r"):
                seen = drawn + seen[len(drawn) :]
            shown.append(seen.rstrip())
        return shown


@pytest.fixture
def eager(monkeypatch):
    monkeypatch.setattr(progress, "QUIET_S", 0.01)
    monkeypatch.setattr(progress, "REDRAW_S", 0.01)


def wait_for(text, stream):
    until_s = time.monotonic() + 10
    while text not in stream.getvalue():
        assert time.monotonic() < until_s, stream.getvalue()
        time.sleep(0.005)


def test_a_quick_job_shows_nothing(capsys):
    assert list(tracked([1, 2, 3], "Counting")) == [1, 2, 3]
    assert capsys.readouterr() == ("", "")


def test_a_line_tells_the_count_and_the_time_left():
    job = Progress("Checking", 50)
    assert job.line(job.began_s + 4) == "Checking: 0 of 50, 4 s"
    job.advance(10)
    assert job.line(job.began_s + 5) == "Checking: 10 of 50, about 20 s left"
    assert job.line(job.began_s + 150) == "Checking: 10 of 50, about 10 min left"


def test_a_log_gets_few_plain_lines_even_from_a_blocking_call(eager, monkeypatch):
    monkeypatch.setattr(sys, "stderr", log := io.StringIO())
    with Progress("Loading \x1b[2J"):
        wait_for("Loading", log)
        time.sleep(0.05)
    (line,) = log.getvalue().splitlines()
    assert line.startswith("Loading ?[2J: ")


def test_a_terminal_shows_the_innermost_job_and_keeps_only_the_messages(eager, monkeypatch):
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    with pytest.raises(KeyboardInterrupt), Progress("Exporting everything"):
        for done in tracked(range(2), "Writing"):
            wait_for(f"Writing: {done} of 2", terminal)
            tell("Note")
        wait_for("Exporting everything", terminal)
        raise KeyboardInterrupt
    assert terminal.lines() == ["Note", "Note", ""]
