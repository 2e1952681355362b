"""Takes the commands from docs/tutorial.md, and goes round the whole circle with them."""

import logging
import re
import sys
from copy import copy

import numpy as np
from lerobot.scripts.lerobot_train import main as lerobot_train

from rig.recordings.reader import Dataset
from tests.support.manual import blocks, commands, read

TUTORIAL = read("docs/tutorial.md")
# Only these numbers differ from the page's.
SMALLER = {"--episodes": "2", "--steps": "2", "--seconds": "2", "--trials": "2", "--more": "1"}


def shrunk(words):
    """A command with the values of SMALLER, whether it gives them after a space or after `=`."""
    return [
        f"{flag}={SMALLER[flag]}"
        if (flag := word.partition("=")[0]) in SMALLER and flag != word
        else SMALLER.get(before, word)
        for before, word in zip(["", *words], words, strict=False)
    ]


def wording(text):
    """The words of some output, without its figures and whatever depends on them."""
    return set(re.findall(r"[a-z][a-z_]+", text)) - {"success", "failure"}


def test_the_tutorial_goes_round_the_circle(tmp_path, rig, monkeypatch):
    for key in ("handlers", "level"):  # which the trainer sets for the whole process
        monkeypatch.setattr(logging.root, key, copy(getattr(logging.root, key)))

    def train(words):
        monkeypatch.setattr(sys, "argv", shrunk(words))
        lerobot_train()

    printed, shown = {}, {}
    for language, block in blocks(TUTORIAL, "toml", "sh", "text"):
        if language == "toml":
            (tmp_path / "bench.toml").write_text(block)
        elif language == "text":
            shown.setdefault(next(reversed(printed)), block)
        elif (words := commands(block)[0])[0] == "lerobot-train":
            train(training := words)
        else:
            result = rig(*shrunk(words)[1:])
            printed[" ".join(words[1:3])] = result.out + result.err

    for command, output in shown.items():
        if not command.startswith("session"):  # whose conclusion depends on the numbers
            assert not wording(output) - wording(printed[command]), command

    played = Dataset("recordings/first-try")
    assert np.ptp(played.motion(played.episodes[0]).action, axis=0).max() > 1
    tallies = rig("report", "recordings/duel", "--json").json["policies"]
    assert [tallies[name]["trials"] for name in ("mine", "act_bc")] == [3, 3]
    assert (tmp_path / "recordings/duel/report.html").is_file()
    assert len(Dataset("datasets/round-2").episodes) == 2  # no trial succeeds in 2 s

    advised = re.search(r"Train: +(.*)", printed["record --task"])[1].split()
    assert training[: len(advised)] == advised
    train([*training, "--dataset.root=datasets/round-2", "--output_dir=outputs/second"])
    rig("policy", "add", "second", "outputs/second", "--dataset", "datasets/round-2")
