"""`rig policy add NAME URL`."""

import io
import tomllib

import pytest

from rig.policies.clients import native
from rig.setup.add_server import guess_openpi_cameras
from tests.support.benches import RED, write_bench, write_policy
from tests.support.policies import adapted, ask
from tests.support.servers import free_address, scripted_server, serving
from tests.test_remote import SEEN, gr00t

ADD = ("policy", "add", "far")


class Typing(io.StringIO):
    """What somebody types at a terminal."""

    def isatty(self):
        return True


def written(folder):
    return tomllib.loads((folder / "policies/far.toml").read_text())


def test_a_card_for_rigs_own_server_leaves_to_it_what_it_tells(tmp_path, stack, rig):
    write_bench(tmp_path, "virtual", {"front": RED})
    card = 'units = "percent"\ncameras.eye = "top"\ndecode.replan = 10'
    write_policy(tmp_path / "box", "a", card=card)
    stack.enter_context(serving(tmp_path / "box", "a", address := free_address()))
    for more, words in (
        ((f"{address}/b",), "It serves: a."),
        ((address, "--units", "degrees"), "differ in their `units`"),
    ):
        assert words in rig(*ADD, *more, expect=2).err
    assert not (tmp_path / "policies").exists()

    result = rig(*ADD, f"{address}/a", "--json")
    assert written(tmp_path) == {"server": f"{address}/a"} and result.json["units"] == "percent"
    assert "overlap, replan 10" in result.err and "no camera top" in result.err
    assert "exists" in rig(*ADD, address, expect=2).err
    assert "no camera" not in rig(*ADD, address, "--replace", "--camera", "eye=front").err
    assert ask(adapted(stack, "far", tmp_path), SEEN).shape == (30, 6)


def test_a_card_for_gr00t_takes_or_asks_what_the_server_does_not_tell(tmp_path, stack, rig):
    address, _ = stack.enter_context(scripted_server(gr00t("n1.7")))
    command = (*ADD, address, "--protocol", "gr00t", "--replace")
    assert "Give --units" in rig(*command, "--yes", expect=2).err
    assert "no input" in rig(*command, "--camera", "side=front", expect=2).err
    assert "Did you mean `front`" in rig(*command, "--camera", "front=frnt", expect=2).err
    assert not (tmp_path / "policies").exists()

    rig(*command, typed=Typing("inches\npercent\nPick it\n15\n"))
    asked = {"units": "percent", "task": "Pick it", "fps": 15, "cameras": {"front": "front"}}
    assert written(tmp_path) == {"server": address, "protocol": "gr00t"} | asked

    rig(*command, "--units", "degrees", "--camera", "observation.images.front=wrist")
    assert written(tmp_path)["cameras"] == {"observation.images.front": "wrist"}

    result = rig(*command, "--units", "degrees", "--option", "dialect=n1.7", "--json")
    assert (result.json["steps"], written(tmp_path)["options"]) == (16, {"dialect": "n1.7"})
    assert "It reads language" in result.err
    assert ask(adapted(stack, "far", tmp_path), SEEN).shape == (16, 6)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("{}",), "has not answered"),
        (("{}", "--option", "a=1"), "`options` means nothing"),
        (("{}", "--option", "a"), "--option a has no `=`"),
        (("{}", "--protocol", "openpi"), "not spoken over tcp://"),
        (("{}", "--protocol", "grot"), "--protocol"),
        (("{}", "--dataset", "cubes"), "--dataset means nothing"),
        (("tcp://127.0.0.1",), "not an address"),
        (("ftp://127.0.0.1:1",), "no server's address"),
        (("folder", "--protocol", "gr00t"), "--protocol means nothing"),
    ],
)
def test_a_refusal_writes_nothing(tmp_path, rig, monkeypatch, arguments, words):
    monkeypatch.setattr(native, "GREETING_TIMEOUT_S", 0.2)
    arguments = [text.format(free_address()) for text in arguments]
    assert words in rig(*ADD, *arguments, expect=2).err
    assert not (tmp_path / "policies").exists()


def test_openpis_inputs_are_guessed_from_the_benchs_cameras():
    assert guess_openpi_cameras(["wrist", "top", "side"]) == {
        "observation/image": "top",
        "observation/wrist_image": "wrist",
    }
    assert guess_openpi_cameras(["front"]) == {"observation/image": "front"}
