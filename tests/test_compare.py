"""`rig compare` and `rig policy tickets`."""

import threading
import tomllib

import numpy as np
import pytest

import rig as rig_api
from rig.joints import SO_JOINTS
from tests.support.benches import RED, wait_until, write_policy
from tests.support.browser import opened
from tests.support.data import DATASETS, coloured
from tests.support.datasets import wander, write_dataset
from tests.support.servers import dask_cluster, free_address, serving

MOTIONS = [wander(seed) for seed in range(12)]
OFFSET = """
    def __init__(self, by=0, steps=10): self.by, self.steps = by, steps
    def predict(self, observation):
        return np.tile(observation.state + self.by, (self.steps, 1))
"""
NOISY = """
    noise_shape = (5, 6)
    def predict(self, observation, decode, noise_key):
        from rig.policies.noise import normals
        time.sleep(float(os.environ.get("NAP_S", 0)))
        draws = decode["tickets"]
        if draws is None:
            draws = [normals((*noise_key, draw), (5, 6)) for draw in range(decode["draws"])]
        self.evaluations = (decode["steps"] or 1) * {"euler": 1, "rk4": 4}[decode["solver"]]
        return observation.state + 20 * np.mean(draws, axis=0)
"""


@pytest.fixture(autouse=True)
def _own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("RIG_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def compare(tmp_path, rig):
    write_dataset(tmp_path / "me/cubes", MOTIONS)

    def run(*arguments, datasets=("me/cubes",), expect=0):
        given = [part for dataset in datasets for part in ("--dataset", dataset)]
        return rig("compare", *given, *arguments, "--json", expect=expect).json

    return run


def offset(folder, name, by=0, steps=10, card='units = "degrees"'):
    write_policy(folder, name, OFFSET, f"{card}\n[options]\nby = {by}\nsteps = {steps}")


def by_hand(motions, window, by=0):
    errors = [
        np.abs(state[t] + by - action[t : t + window])
        for state, action in motions
        for t in range(len(state))
    ]
    return np.concatenate(errors).mean()


def test_the_window_is_matched_and_longer_ones_stand_apart(tmp_path, compare):
    offset(tmp_path, "short", 30, 10)
    offset(tmp_path, "long", 0, 50, 'units = "legacy-degrees"')
    result = compare("--policy", "short", "--policy", "long")
    short, long, floor = result["policies"].values()
    assert (result["window"], result["frames"], len(short["per_step"])) == (10, 480, 10)
    assert (short["chunk_mae"], short["first_mae"]) == pytest.approx(
        (by_hand(MOTIONS, 10, 30), by_hand(MOTIONS, 1, 30))
    )
    assert long["chunk_mae"] == pytest.approx(floor["chunk_mae"], abs=1e-4)
    assert short["longer_windows"] == {} and long["longer_windows"]["50"] == pytest.approx(
        by_hand(MOTIONS, 50)
    )
    pair = result["pairs"][0]
    assert (pair["a"], pair["verdict"], pair["losses"], pair["clusters"]) == (
        "short",
        "worse",
        12,
        12,
    )
    assert pair["ci95"][0] < pair["delta"] == pytest.approx(short["chunk_mae"] - long["chunk_mae"])
    assert "too few" in compare("--policy", "short", "--window", 11, expect=2)["error"]
    for how, verdict in (("episodes", "undecided"), ("datasets", "undecided"), ("frames", "worse")):
        assert (
            compare("--policy", "short", "--episodes", "0-8", "--resample", how)["pairs"][0][
                "verdict"
            ]
            == verdict
        )
    assert [compare(*thin)["frames"] for thin in (["--stride", 7], ["--frames", 5])] == [72, 5]


def test_clean_and_contaminated_follow_the_cards(tmp_path, compare):
    offset(
        tmp_path,
        "seen",
        card='units = "degrees"\ntrained_on = [{ dataset = "me/cubes", episodes = "0-3" }]',
    )
    result = compare("--policy", "seen", datasets=[tmp_path / "me/cubes"])
    wanted = {"pooled": MOTIONS, "clean": MOTIONS[4:], "contaminated": MOTIONS[:4]}
    assert result["policies"]["seen"]["splits"] == pytest.approx(
        {k: by_hand(v, 10) for k, v in wanted.items()}
    )
    assert {pair["split"]: pair["clusters"] for pair in result["pairs"]} == {
        k: len(v) for k, v in wanted.items()
    }


def test_one_motion_in_all_four_conventions_scores_the_same(tmp_path, compare):
    """Each dataset is made from the same encoder ticks, by the formula of its convention."""
    offset(tmp_path, "mine", 5)
    spans_ticks = np.array([2690, 2350, 2210, 2320, 4094])
    conventions = {
        "percent": lambda ticks, gripper: (ticks * 200 / spans_ticks, gripper),
        "radians": lambda ticks, gripper: (np.radians(ticks * 360 / 4095), gripper * 1.5 / 100),
        "legacy-degrees": lambda ticks, gripper: (
            ticks * 360 / 4096 * [1, -1, 1, 1, 1] + [0, 90, 90, 0, 0],
            gripper,
        ),
    }
    for name, convert in conventions.items():
        motions = [
            [
                np.column_stack(convert(np.round(rows[:, :5] * 4095 / 360), rows[:, 5]))
                for rows in motion
            ]
            for motion in MOTIONS
        ]
        write_dataset(tmp_path / name, motions)
    compare("--write-panel", "panel.toml", datasets=["me/cubes", *conventions])
    text = (tmp_path / "panel.toml").read_text()
    detected = [entry["units"] for entry in tomllib.loads(text)["datasets"]]
    assert detected == ["degrees", *conventions] and text.count("REVIEW") == 1
    (tmp_path / "panel.toml").write_text(
        text.replace('units = "radians"', 'radians.gripper = [0, 1.5]\nunits = "radians"')
    )
    result = compare("--panel", "panel.toml", "--policy", "mine", datasets=[])
    *exact, legacy = result["policies"]["mine"]["per_dataset"].values()
    assert exact == pytest.approx([by_hand(MOTIONS, 10, 5)] * 3, abs=1e-4)
    assert legacy == pytest.approx(exact[0], rel=1 / 4095)  # its tick was that much smaller


def test_flawed_datasets_are_left_out_and_unusable_ones_set_apart(tmp_path, compare):
    wrapped, holed = wander(20), wander(21)
    wrapped[1][10:, 4] -= 360
    holed[0][3, 0] = holed[1][9, 1] = np.nan
    write_dataset(tmp_path / "wrapped", [wrapped])
    write_dataset(tmp_path / "holed", [holed])
    write_dataset(
        tmp_path / "two-arms",
        [wander(0, joints=12)],
        [f"{side}_{j}" for side in "lr" for j in SO_JOINTS],
    )
    write_dataset(tmp_path / "radians", [[*map(np.radians, wander(0))]])
    (
        write_dataset(tmp_path / "torn", MOTIONS[:1]) / "data/chunk-000/episode_000000.parquet"
    ).write_bytes(b"PAR")
    offset(tmp_path, "mine")
    result = compare(
        "--policy", "mine", datasets=["me/cubes", "wrapped", "holed", "radians", "torn", "absent"]
    )
    assert [each["dataset"] for each in result["set_apart"]] == ["radians", "torn", "absent"]
    first, second = result["left_out"]
    assert first["reason"].startswith("wraparound: wrist_roll") and second["reason"].startswith(
        "not-finite"
    )
    assert result["policies"]["mine"]["chunk_mae"] == pytest.approx(by_hand(MOTIONS, 10))
    assert first["change"]["mine"]["chunk_mae"] == pytest.approx(
        by_hand(MOTIONS, 10) - by_hand([*MOTIONS, wrapped], 10)
    )
    assert compare("--keep-flawed", datasets=["wrapped"])["frames"] == 40
    assert len(compare(datasets=["two-arms"])["policies"]["state-copy"]["per_joint"]) == 12


def test_a_policy_in_a_datasets_own_units_needs_no_zero_pose(tmp_path, compare):
    write_dataset(tmp_path / "radians", motions := [[*map(np.radians, wander(0))]])
    offset(tmp_path, "same", 0.1, card='units = "radians"\nradians.gripper = [0, 1]')
    offset(tmp_path, "other")
    result = compare("--policy", "same", "--units", "dataset", datasets=["radians"])
    assert result["policies"]["same"]["chunk_mae"] == pytest.approx(by_hand(motions, 10, 0.1))
    assert (
        "cannot be converted"
        in compare("--policy", "other", "--units", "dataset", datasets=["radians"], expect=2)[
            "error"
        ]
    )


def test_the_units_flag_speaks_only_where_the_evidence_cannot(tmp_path, compare):
    write_dataset(tmp_path / "smooth", [[values * 1.0137 for values in wander(0)]])
    both = ["me/cubes", "smooth"]
    assert "--dataset-units" in compare(datasets=both)["set_apart"][0]["reason"]
    found = compare("--dataset-units", "legacy-degrees", datasets=both)["datasets"]
    assert found == {"me/cubes": "degrees", "smooth": "legacy-degrees"}


def test_videos_are_needed_only_by_a_policy_that_looks(tmp_path, compare):
    root = write_dataset(
        tmp_path / "bare", MOTIONS[:1], pictures={"top": lambda n: coloured(RED, 40)}
    )
    next(root.rglob("*.mp4")).unlink()
    offset(tmp_path, "blind")
    write_policy(tmp_path, "looking", "    def predict(self, o): return o.images['top']")
    assert compare("--policy", "blind", datasets=["bare"])["frames"] == 40
    assert (
        "Videos of top are missing"
        in compare("--policy", "looking", datasets=["bare"], expect=2)["error"]
    )
    assert (
        "--dataset-units" in compare("--policy", "blind", "--units", "percent", expect=2)["error"]
    )


def test_python_takes_one_item_where_it_takes_a_list(tmp_path, compare):
    offset(tmp_path, "mine")
    assert rig_api.compare("me/cubes", "mine", overrides="options.by=1")["frames"] == 480


def test_only_what_is_new_is_computed(tmp_path, compare):
    offset(tmp_path, "mine")
    assert [
        compare("--policy", "mine", "--stride", stride)["computed"] for stride in (4, 2, 2)
    ] == [120, 120, 0]
    assert compare("--policy", "mine", "--stride", 4, "--set", "options.by=1")["computed"] == 120
    write_policy(tmp_path, "mine", OFFSET.replace("+ self.by", "- self.by"), 'units = "degrees"')
    assert compare("--policy", "mine", "--stride", 4)["computed"] == 120


def test_a_failing_policy_is_named_with_its_frame(tmp_path, compare):
    offset(tmp_path, "mine", "nan")
    assert (
        "episode 0 of me/cubes: Policy mine failed. At frame 0"
        in compare("--policy", "mine", expect=1)["error"]
    )


def test_a_sweep_shares_its_noise_and_counts_evaluations(tmp_path, compare):
    write_policy(tmp_path, "flow", NOISY)
    policies = compare(
        "--policy", "flow", "--frames", 24, "--sweep", "solver=euler,rk4", "--sweep", "steps=4,8"
    )["policies"]
    del policies["state-copy"]
    assert [each["evaluations"] for each in policies.values()] == [4, 8, 16, 32]
    assert len({each["chunk_mae"] for each in policies.values()}) == 1
    pair = compare("--policy", "flow", "--frames", 24, "--sweep", "draws=1,10")["pairs"][0]
    assert (pair["a"], pair["b"], pair["verdict"]) == ("flow[draws=1]", "flow[draws=10]", "worse")


def test_tickets_are_searched_on_some_episodes_and_judged_on_others(tmp_path, compare, rig):
    write_policy(tmp_path, "flow", NOISY)
    command = (
        "policy",
        "tickets",
        "flow",
        "--dataset",
        "me/cubes",
        "--keep",
        1,
        "--frames",
        30,
        "--json",
    )
    assert "others" in rig(*command, "--episodes", "0-3", "--held-out", "3-5", expect=2).err
    found = rig(*command, "--episodes", "0-1").json
    assert found["episodes"] == 10 and found["pairs"][0]["verdict"] == "better"
    used = compare(
        "--policy",
        "flow",
        "--set",
        "decode.tickets=flow.tickets.npy",
        "--episodes",
        "2-11",
        "--frames",
        30,
    )
    assert used["policies"]["flow"]["chunk_mae"] == found["policies"]["tickets"]["chunk_mae"]


def test_a_remote_policy_sees_mapped_cameras_and_the_page_shows_them(tmp_path, compare):
    write_dataset(
        tmp_path / "<i>filmed", MOTIONS[:2], pictures={"laptop": lambda n: coloured(RED, 40)}
    )
    body = "    def predict(self, o): return [o.state + o.images['wrist'][20, 20, 0] / 220] * 5"
    write_policy(tmp_path, "eye", body, 'units = "degrees"\ncameras.wrist = "wrist"')
    with serving(tmp_path, "eye", address := free_address()):
        (tmp_path / "policies/far.toml").write_text(f'server = "{address}"')
        assert (
            "no camera named wrist"
            in compare("--policy", "far", datasets=["<i>filmed"], expect=2)["error"]
        )
        result = compare(
            "--policy",
            "far",
            "--camera",
            "wrist=laptop",
            "--html",
            "page.html",
            datasets=["<i>filmed"],
        )
    assert result["policies"]["far"]["chunk_mae"] == pytest.approx(
        by_hand(MOTIONS[:2], 5, 1), abs=0.01
    )
    with opened(tmp_path / "page.html") as page:
        assert "does not rank policies on the arm" in page.inner_text("body")
        assert (
            page.locator("h3:has-text('<i>filmed')").count()
            == page.locator("figure img[alt=laptop]").count()
            == 6 + 2  # evenly spaced, and the worst of each episode
        )


def test_a_cluster_that_loses_a_worker_gives_the_local_figures(
    tmp_path, stack, compare, monkeypatch
):
    write_policy(tmp_path, "flow", NOISY)
    local = compare("--policy", "flow")
    monkeypatch.setenv("RIG_CACHE", str(tmp_path / "other"))
    monkeypatch.setenv("NAP_S", "0.01")
    address, workers = dask_cluster(stack)
    log = tmp_path / "other/predictions/3.sqlite-wal"
    begun = lambda: log.exists() and log.stat().st_size > 100_000  # noqa: E731
    threading.Thread(target=lambda: (wait_until(begun), workers[0].kill())).start()
    assert compare("--policy", "flow", "--scheduler", address) == local
    assert workers[0].poll() is not None


@pytest.mark.shared_data
@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("v2.0-radians-video", [0.0126, 0.1741, 0.2603]),
        ("v2.1-legacy-degrees-video", [0.8710, 2.2642, 3.1594]),
        ("v2.1-legacy-degrees-a", [0.9320, 3.2498, 4.8893]),
        ("v2.1-legacy-degrees-b", [1.6431, 4.0802, 5.7795]),
        ("v3.0-percent-a", [1.1131, 4.8665, 7.0009]),
        ("v3.0-percent-chess-a", [2.8903, 10.9552, 14.4573]),
        ("v3.0-percent-chess-b", [2.9539, 11.0409, 14.6078]),
        ("v3.0-percent-chess-c", [2.8097, 11.5776, 16.1698]),
        ("v3.0-percent-chess-d", [2.2934, 8.9919, 12.2037]),
        ("v3.0-percent-rollout", [4.4856, 13.1536, 16.5791]),
    ],
)
def test_the_state_copy_table(compare, name, wanted):
    results = [
        compare("--units", "dataset", "--window", k, datasets=[DATASETS / name])
        for k in (1, 30, 50)
    ]
    assert [round(each["policies"]["state-copy"]["chunk_mae"], 4) for each in results] == wanted


OPENS = """
    def __init__(self, file): self.by = float({})
    def predict(self, observation):
        return np.tile(observation.state + self.by, (10, 1))
"""


@pytest.mark.parametrize(
    "reading",
    [
        "open(os.path.join(os.path.dirname(__file__), file)).read()",
        "open(os.path.join(os.path.dirname(__file__), 'deep/er/by.json')).read()",
        "os.popen(f'cat {os.path.dirname(__file__)}/deep/er/by.json').read()",
    ],
)
def test_changed_weights_never_give_the_old_figure(tmp_path, compare, reading):
    named = "deep/er/by.json" if "file))" in reading else "other"
    write_policy(
        tmp_path, "mine", OPENS.format(reading), f'units = "degrees"\n[options]\nfile = "{named}"'
    )
    (tmp_path / "policies/deep/er").mkdir(parents=True)
    for by in (1, 40):
        (tmp_path / "policies/deep/er/by.json").write_text(str(by))
        figures = compare("--policy", "mine")["policies"]["mine"]
        assert figures["chunk_mae"] == pytest.approx(by_hand(MOTIONS, 10, by))


def test_a_damaged_cache_is_rebuilt(tmp_path, compare):
    offset(tmp_path, "mine", 3)
    first = compare("--policy", "mine")
    (path,) = tmp_path.glob("cache/predictions/*.sqlite")
    for damaged in (b"junk" * 999, path.read_bytes()[:9000]):
        path.write_bytes(damaged)
        assert compare("--policy", "mine") == first


def test_a_column_holds_the_same_frames_in_every_row_and_unknown_is_unknown(tmp_path, compare):
    for name, seen in (("a", 'episodes = "0-3"'), ("b", "eval_split = 0.5, exclude = [0]")):
        card = f'units = "degrees"\ntrained_on = [{{ dataset = "me/cubes", {seen} }}]'
        offset(tmp_path, name, card=card)
    offset(tmp_path, "silent")
    offset(tmp_path, "other", card='units = "degrees"\ntrained_on = ["you/pens"]')
    result = compare(*(f"--policy={name}" for name in ("a", "b", "silent", "other")))
    clean = {name: figures["splits"]["clean"] for name, figures in result["policies"].items()}
    assert clean.pop("silent") is None
    assert clean == pytest.approx(dict.fromkeys(clean, by_hand(MOTIONS[6:], 10)))
    assert result["split_frames"] == {"pooled": 480, "clean": 240, "contaminated": 240}
    assert "data of silent is unknown" in result["notes"][1] and "you/pens" in result["notes"][2]


def test_a_baseline_sorted_rows_and_the_worst_frames(tmp_path, compare, rig):
    for name, by in (("far", 30), ("near", 8), ("old", 15)):
        offset(tmp_path, name, by)
    policies = ("--policy", "far", "--policy", "near", "--policy", "old")
    result = compare(*policies, "--baseline", "old")
    verdicts = {pair["a"]: (pair["b"], pair["verdict"]) for pair in result["pairs"]}
    assert (verdicts["far"], verdicts["near"]) == (("old", "worse"), ("old", "better"))
    worst = result["worst_frames"][0]
    state, action = MOTIONS[worst["episode"]]
    errors = [np.abs(state[t] + 30 - action[t : t + 10]).mean() for t in range(40)]
    assert (worst["policy"], worst["frame"]) == ("far", np.argmax(errors))
    assert "Did you mean" in compare(*policies, "--baseline", "odl", expect=2)["error"]
    said = rig("compare", "me/cubes", *policies).out
    assert said.index("near") < said.index("old") < said.index("far")


def test_a_sweep_pairs_its_settings_of_equal_cost(tmp_path, compare):
    write_policy(tmp_path, "flow", NOISY)
    result = compare("--policy", "flow", "--sweep", "solver=euler,rk4", "--sweep", "steps=1,4")
    (pair,) = result["equal_cost"]
    assert (pair["a"], pair["b"]) == ("flow[solver=euler,steps=4]", "flow[solver=rk4,steps=1]")
    assert pair["verdict"] == "undecided"


@pytest.mark.parametrize("own", ["draws = 3", 'tickets = "own.npy"'])
def test_tickets_are_searched_for_a_card_with_noise_of_its_own(tmp_path, compare, rig, own):
    def search(card):
        write_policy(tmp_path, "flow", NOISY, f'units = "degrees"\n{card}')
        out = ("--out", f"{len(card)}.npy")
        np.save(tmp_path / "policies/own.npy", np.ones((1, 5, 6), np.float32))
        options = ("--keep", 1, "--frames", 12, "--episodes", "0-1", "--candidates", 4, "--json")
        return rig("policy", "tickets", "flow", "--dataset", "me/cubes", *out, *options).json[
            "policies"
        ]

    assert search(f"[decode]\n{own}") == search("")
