"""`rig report` and `rig score`."""

import csv
import shutil

import pytest

from rig import Refused, report
from rig.recordings.reader import Dataset
from tests.support.browser import opened
from tests.support.recording import assert_lerobot_opens, record
from tests.support.sessions import write_session

NASTY = "=HYPERLINK(1) <script>alert(1)</script> [bold] $x$ {{ 7*7 }}"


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


def test_a_copy_counts_once_and_demonstrations_are_no_rival(tmp_path, rig):
    write_session(tmp_path / "one", {"a": "sss", "b": "fff"})
    shutil.copytree(tmp_path / "one", tmp_path / "copy")
    write_session(tmp_path / "demos", {"leader": "ss"}, paired=False)
    result = rig("report", "one", "copy", "demos", "--json").json
    (pair,) = result["pairs"]
    assert (pair["p_holm"], pair["winner"], result["trials"]) == (0.25, None, 6)
    assert result["notes"] == [
        "Left out as copies of other trials: 6 episodes.",
        "Left out as demonstrations: 2 episodes.",
    ]


def test_pooled_sessions_allow_for_the_look_at_the_first(tmp_path, rig):
    for name in ("one", "two", "three", "four"):
        write_session(tmp_path / name, {"a": "sss", "b": "fff"})
    (pair,) = rig("report", "two", "one", "--json").json["pairs"]
    assert (pair["wins"], pair["test"], pair["winner"]) == (6, "extended", None)
    assert rig("report", "one", "two", "three", "four", "--json").json["pairs"][0]["winner"] == "a"


@pytest.mark.parametrize(
    ("key", "one", "other", "words"),
    [
        ("safety", {"max_speed": 360}, {"max_speed": 90}, "safety profile (max_speed)"),
        ("world", {"arm": "so100"}, {"arm": "so101"}, "world (arm)"),
        ("world", {"rotations": {}}, {"rotations": {"front": 180}}, "world (rotations)"),
    ],
)
def test_trials_under_another_profile_or_in_another_world_stand_apart(
    tmp_path, rig, key, one, other, words
):
    write_session(tmp_path / "one", {"a": "sssssss", "b": "fffffff"}, 20, notes={key: one})
    write_session(tmp_path / "other", {"a": "f"}, paired=False, notes={key: other})
    result = rig("report", "one", "other", "--json").json
    assert sorted(figures["trials"] for figures in result["policies"].values()) == [1, 7, 7]
    assert any(words in note for note in result["notes"])
    assert not any(pair["winner"] for pair in result["pairs"])


@pytest.mark.parametrize("option", ["--csv", "--html"])
def test_a_report_replaces_only_a_file_of_its_own_kind(tmp_path, rig, option):
    write_session(tmp_path / "out", {"a": "s"})
    assert "exists" in rig("report", "out", option, "out/meta/info.json", expect=2).err
    for _ in range(2):
        rig("report", "out", option, f"mine.{option[2:]}")


def test_a_pattern_that_matches_nothing_is_named_as_that(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(Refused, match=rf"Nothing in {tmp_path} matches the pattern runs/s_\*"):
        report("runs/s_*")
