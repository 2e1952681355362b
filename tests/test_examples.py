"""The Python API, through the examples that the docs point to."""

import subprocess
import sys
from pathlib import Path

from tests.support.benches import BLUE, RED, RIG, write_bench

EXAMPLES = Path(__file__).parents[1] / "examples"


def test_run_read_and_compare(tmp_path):
    def example(name, *arguments):
        command = [sys.executable, EXAMPLES / name, *arguments]
        return subprocess.check_output(command, cwd=tmp_path, stdin=subprocess.DEVNULL, text=True)

    write_bench(tmp_path, "virtual", {"wrist": RED, "front": BLUE})
    assert "frames in" in example("run_my_policy.py")
    assert example("read_recording.py", "recordings/nod").startswith("0 my_policy unscored")
    compared = example("compare_policies.py", "recordings/nod", "act_bc")
    assert [line.partition(":")[0] for line in compared.splitlines()] == ["act_bc", "state-copy"]


def test_the_shell_completes_commands():
    typed = {"_RIG_COMPLETE": "complete_bash", "COMP_WORDS": "rig se", "COMP_CWORD": "1"}
    assert subprocess.check_output(RIG, env=typed, text=True).split() == ["session", "serve"]
