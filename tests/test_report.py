"""`rig report` and `rig score`."""

import csv
from contextlib import closing

import pytest

from rig.recordings.notes import Design, Summary, TrialInfo, Verdict
from rig.recordings.reader import Dataset
from rig.recordings.recorder import Recorder
from tests.support.browser import opened
from tests.support.recording import SETUP, add_episode, assert_lerobot_opens, record

NASTY = "=HYPERLINK(1) <script>alert(1)</script> [bold] $x$ {{ 7*7 }}"
OUTCOMES = {"s": "success", "f": "failure", "x": "void"}


def write_session(root, outcomes, scenes=None, paired=True, text="cube", **settings):
    """`outcomes` gives each policy a letter for each scene."""
    scenes = scenes or len(next(iter(outcomes.values())))
    design = Design(root.name, (*outcomes,), scenes, "success", "sign", ("grasped", "placed"), True)
    with closing(Recorder(root, SETUP)) as recorder:
        for policy, letters in outcomes.items():
            for scene, letter in enumerate(letters):
                add_episode(
                    recorder, 6, text, policy=policy, summary=Summary(6, hz=30),
                    session=TrialInfo(design, scene, text) if paired else None,
                    verdicts=(Verdict(OUTCOMES[letter], reason=text, note=text),),
                    settings=settings.get(policy, {}),
                )  # fmt: skip


def test_nine_wins_of_ten_decide_and_holm_corrects_for_more_pairs(tmp_path, rig):
    write_session(tmp_path / "two", {"a": "sssssssssf", "b": "fffffffffs"})
    result = rig("report", "two", "two", "--json").json
    (pair,) = result["pairs"]
    assert (pair["wins"], pair["losses"], round(pair["p"], 3)) == (9, 1, 0.021)
    assert pair["sentence"].startswith("a is better than b")
    assert result["policies"]["a"]["ci95"] == pytest.approx([0.5958, 0.9821], abs=1e-4)
    write_session(tmp_path / "three", {"a": "sssssssssf", "b": "fffffffffs", "c": "ffffffffff"})
    ab, ac, bc = rig("report", "three", "--json").json["pairs"]
    assert (ab["p_holm"], ac["p_holm"]) == pytest.approx((0.043, 0.0117), abs=1e-3)
    assert bc["sentence"].startswith("Undecided") and bc["more_trials"] > 50


def test_a_level_tally_is_undecided_and_a_short_one_names_no_winner(tmp_path, rig):
    write_session(tmp_path / "level", {"a": "sfsf", "b": "sffs"})
    (tmp_path / "unplayed").mkdir()
    (tmp_path / "unplayed/session.json").write_text("{}")
    said = rig("report", "level", "unplayed").out
    assert "Undecided" in said and "more trials" in said and "equal" not in said
    write_session(tmp_path / "short", {"a": "sssssss", "b": "fffffff"}, scenes=20)
    (pair,) = rig("report", "short", "--json").json["pairs"]
    assert pair["p"] < 0.05 and pair["winner"] is None


def test_unpaired_recordings_and_differing_settings_are_told(tmp_path, rig):
    exact = {"schedule": "overlap", "precision": "float32", "weights_hash": "1"}
    write_session(tmp_path / "one", {"a": "sssssx"}, paired=False, a=exact)
    write_session(
        tmp_path / "other",
        {"a": "fffff"},
        paired=False,
        a=exact | {"precision": "int8", "weights_hash": "2"},
    )
    result = rig("report", "one", "other", "--json").json
    (pair,) = result["pairs"]
    assert (pair["test"], pair["p"]) == ("fisher", pytest.approx(2 / 252))
    assert result["policies"][pair["a"]]["trials"] == 5 and pair["a"].startswith("a@")
    assert "differ in their precision" in result["notes"][0]


def test_users_text_stays_text_in_the_terminal_the_csv_and_the_page(tmp_path, rig):
    write_session(tmp_path / "my #1 100%", {"a": "sf", "<b>": "fs"}, text=NASTY)
    assert "[bold]" in rig("report", "my #1 100%", "--html", "page.html", "--csv", "rows.csv").out
    with (tmp_path / "rows.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 4 and {row[key] for row in rows for key in ("note", "task")} == {
        f"'{NASTY}"
    }
    with opened(tmp_path / "page.html") as page:
        assert NASTY in page.inner_text("body") and page.locator(".clips video").count() == 6
        page.click(".grid a >> nth=1")
        page.wait_for_function("document.querySelector('details[open] video')?.readyState >= 2")
        page.wait_for_function("document.querySelector('.clips video').videoWidth > 0")
        assert page.locator("details[open] svg").count() == 6


def test_scoring_later_keeps_the_earlier_verdicts(tmp_path, rig):
    record(tmp_path / "out", [5, 5, 5], verdicts={0: "failure"})
    asked = rig("score", "out", "--json", typed="s\nx\nlamp fell\n")
    assert asked.json["verdicts"] == {"1": "success", "2": "void"} and ".mp4" in asked.err
    rig("score", "out", "--episode", 0, "--verdict", "success", "--note", "saw the video")
    assert "--reason" in rig("score", "out", "--episode", 0, "--verdict", "void", expect=2).err
    assert (
        "no episode 9" in rig("score", "out", "--episode", 9, "--verdict", "success", expect=2).err
    )
    dataset = Dataset(tmp_path / "out")
    assert [verdict.outcome for verdict in dataset.notes(dataset.episodes[0]).verdicts] == [
        "failure",
        "success",
    ]
    assert assert_lerobot_opens(tmp_path / "out")[4]["next.success"]


@pytest.mark.parametrize(
    ("change", "same"),
    [
        ({"cameras": {"eye": {"camera": "front", "rotation": 180}}}, False),
        ({"card": {"units": "percent"}}, False),
        ({"card": {"units": "degrees", "decode": {"replan": 5}}}, False),
        ({"card": {"units": "degrees", "checkpoint": "moved", "schedule": "overlap"}}, True),
        ({"engine": "torch cuda", "noise_seed": 7}, True),
    ],
)
def test_runs_are_pooled_only_if_the_policy_would_do_the_same(tmp_path, rig, change, same):
    settings = {"weights_hash": "1", "card": {"units": "degrees", "checkpoint": "here"}}
    write_session(tmp_path / "one", {"a": "s"}, paired=False, a=settings)
    write_session(tmp_path / "other", {"a": "f"}, paired=False, a=settings | change)
    assert (list(rig("report", "one", "other", "--json").json["policies"]) == ["a"]) == same
