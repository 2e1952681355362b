import gc
import io
import json
import os
import signal
import sys
from contextlib import ExitStack, closing
from dataclasses import dataclass

import pytest
from hypothesis import settings
from platformdirs import user_cache_dir

from rig.cli.main import main
from tests.support.benches import Terminal, write_card
from tests.support.data import SHARED
from tests.support.policies import adapted

settings.register_profile("quick", derandomize=True, deadline=None, database=None)
settings.load_profile("quick")
# A shell's background job ignores Ctrl-C, and so would every process that a test starts.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_configure():
    """Where Python may keep no bytecode beside the sources, keep it in the user's cache.

    The tests start hundreds of processes, and each would compile rig, or torch, again.
    """
    if sys.dont_write_bytecode:
        sys.pycache_prefix = os.environ["PYTHONPYCACHEPREFIX"] = user_cache_dir("rig-test-bytecode")
        sys.dont_write_bytecode = False
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def pytest_unconfigure():
    gc.unfreeze()  # or else some libraries report what was frozen as leaked


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """Imports the tests, and with them torch, with no garbage collection on the way."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.enable()


def pytest_collection_modifyitems(items):
    """Only the tests marked `guards` count towards the coverage. Tracing slows a test by half."""
    for item in items:
        if not item.get_closest_marker("guards") or item.get_closest_marker("shared_data"):
            item.add_marker("no_cover")


def pytest_runtest_setup(item):
    if item.get_closest_marker("shared_data") and not SHARED.is_dir():
        assert not (os.environ.get("RIG_CI") and SHARED.parent.is_dir()), f"{SHARED} is gone"
        pytest.skip("needs other people's data")


def pytest_runtest_teardown():
    """Under root, SVT-AV1 leaves the thread that called it with a real-time priority.

    Every later thread and process would inherit that, and a busy one would silence a virtual bus.
    """
    if sys.platform == "linux" and os.sched_getscheduler(0) == os.SCHED_FIFO:
        os.sched_setscheduler(0, os.SCHED_OTHER, os.sched_param(0))


@pytest.fixture(scope="session", autouse=True)
def _private_caches(tmp_path_factory):
    os.environ["RIG_CACHE"] = str(tmp_path_factory.mktemp("cache"))
    os.environ["HF_HOME"] = str(tmp_path_factory.mktemp("huggingface"))
    os.environ["HF_HUB_OFFLINE"] = "1"


@pytest.fixture(scope="module", autouse=True)
def _short_collections():
    """Frees what the last module left, and spares later collections torch and all other imports."""
    gc.collect()
    gc.freeze()


@pytest.fixture
def stack():
    with ExitStack() as opened:
        yield opened


@pytest.fixture
def terminal(tmp_path, stack):
    return lambda *arguments: stack.enter_context(closing(Terminal(tmp_path, *arguments)))


@pytest.fixture
def reach(tmp_path, stack):
    """Connects to the server that a card's text names."""

    def connect(card):
        write_card(tmp_path, "far", card)
        return adapted(stack, "far", tmp_path)

    return connect


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def rig(tmp_path, monkeypatch, capsys):
    """Runs the `rig` command in this process, in `tmp_path`, with no terminal."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, typed="", expect=0):
        monkeypatch.setattr(sys, "argv", ["rig", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed) if isinstance(typed, str) else typed)
        capsys.readouterr()
        with pytest.raises(SystemExit) as ended:
            main()
        result = Result(ended.value.code, *capsys.readouterr())
        assert result.status == expect, result.err
        return result

    return run
