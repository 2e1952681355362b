"""`rig policy add NAME URL`: writes the card of a policy that a server runs."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any, get_args

import numpy as np
from msgspec.structs import asdict, replace

from rig.bench.config import load_bench_config
from rig.errors import Refused
from rig.feature_names import camera_name
from rig.files import parse, refuse_unknown
from rig.joints import SO_ARM
from rig.options import check_choice
from rig.policies.camera_map import PADDING_PREFIX
from rig.policies.card import (
    UNITS_HINT,
    Card,
    NamedCard,
    Protocol,
    filled_in,
    plain,
    spec_from,
    write_card,
)
from rig.policies.clients.base import Handshake
from rig.policies.clients.registry import start_client
from rig.policies.model import Description
from rig.policies.policy import refusing
from rig.policies.schedule import describe_schedule, scheduled
from rig.prompts import Questions, tell
from rig.setup.new_card import AddResult, NewCardOptions, ask_radians, tell_written
from rig.setup.new_layout import gripper_units, layout_card
from rig.unit_names import UNIT_NAMES
from rig.units import make_units

# The protocols behind each scheme. The first is the default.
SCHEMES: Mapping[str, tuple[Protocol, ...]] = {
    "tcp": ("rig", "gr00t", "lerobot"),
    "ws": ("openpi",),
    "wss": ("openpi",),
}


@dataclass(frozen=True, kw_only=True)
class AddServerOptions(NewCardOptions):
    url: str
    protocol: str | None = None  # by default as the URL's scheme suggests
    options: Sequence[str] = ()  # KEY=VALUE, for [options]

    def __post_init__(self) -> None:
        super().__post_init__()
        check_choice("--protocol", self.protocol, get_args(Protocol.__value__))
        if odd := [text for text in self.options if "=" not in text]:
            raise Refused(f"--option {odd[0]} has no `=`.", "Write it as KEY=VALUE.")


def add_server(options: AddServerOptions) -> AddResult:
    """Ask a server about its policy and write a card for it, or refuse and write nothing."""
    path, questions = options.path, Questions(options.yes)
    bench_cameras = tuple(load_bench_config(options.bench).settings.cameras)
    mapped = filter(None, options.cameras.values())
    refuse_unknown(mapped, bench_cameras, "--camera", "camera of this bench")
    named = _stated(options, path, bench_cameras)
    with refusing(options.name), closing(start_client(named)) as client:
        handshake = client.connect()
    description, served = handshake.description, handshake.served.card
    _describe(description)
    if description.cameras:
        inputs = map(camera_name, options.cameras)
        refuse_unknown(inputs, description.cameras, "--camera", "input of the policy")

    card = _completed(named.card, handshake, options, questions)
    whole = filled_in(card, served, "--units and the server")
    assert whole.units
    make_units(whole.units, SO_ARM, np.ones(len(SO_ARM)), whole.radians)  # refuses bad values
    write_card(path, card)

    if card.protocol == "openpi" and not options.cameras:
        guess = "Check the guess under [cameras]." if card.cameras else "This bench has no camera."
        tell(f"openpi's server does not name its inputs. {guess}")
    if card.protocol == "openpi" and not (card.layout or card.compare_only):
        tell("It is taken to work with joints. For poses or loads, give --state and --action.")
    _remark_on_gaps(whole, description, bench_cameras)
    played = scheduled(whole, description.replan, description.ensemble_decay)
    tell(f"Its schedule: {describe_schedule(played.schedule, played.decode.replan)}")
    tell_written(options, whole)
    evidence = [f"the server says {served.units}"] if served.units else []
    return AddResult(**asdict(whole), card=str(path), steps=description.steps, evidence=evidence)


def guess_openpi_cameras(cameras: Sequence[str]) -> dict[str, str]:
    """The inputs of openpi's example policy, each with the camera that it most likely means."""
    wrists = [name for name in cameras if "wrist" in name]
    others = [name for name in cameras if name not in wrists]
    guesses = {"observation/image": others, "observation/wrist_image": wrists}
    return {key: names[0] for key, names in guesses.items() if names}


def _protocol(options: AddServerOptions) -> Protocol:
    scheme = options.url.partition("://")[0]
    if scheme not in SCHEMES:
        raise Refused(
            f"`{options.url}` is no server's address.", "Begin it with tcp://, ws:// or wss://."
        )
    for protocol in SCHEMES[scheme]:
        if options.protocol in (None, protocol):
            return protocol
    raise Refused(
        f"The {options.protocol} protocol is not spoken over {scheme}://.",
        f"That takes --protocol {' or '.join(SCHEMES[scheme])}.",
    )


def _stated(options: AddServerOptions, path: Path, bench_cameras: Sequence[str]) -> NamedCard:
    """The card as far as the command line gives it."""
    protocol = _protocol(options)
    guessed = guess_openpi_cameras(bench_cameras) if protocol == "openpi" else {}
    keys: dict[str, Any] = {
        "server": options.url,
        "protocol": protocol,
        "units": options.units,
        "task": options.task,
        "fps": options.fps,
        "calibration": options.calibration and spec_from(path.parent, str(options.calibration)),
        "cameras": dict(options.cameras) or guessed,
    }
    card = parse({key: value for key, value in keys.items() if value}, Card, path)
    # Read as --set reads them, which checks a whole card and so needs some units.
    overrides = [f"options.{text}" for text in options.options]
    trial = NamedCard(options.name, replace(card, units="degrees"), str(path.parent.absolute()))
    card = replace(card, options=trial.overridden(overrides).card.options)
    return NamedCard(trial.name, card, trial.folder)


def _completed(
    card: Card, handshake: Handshake, options: AddServerOptions, questions: Questions
) -> Card:
    """The card, with what neither it nor the server says asked of the user."""
    description, served, keys = handshake.description, handshake.served.card, plain(card)
    shape = layout_card(description, None, options, served)
    if (shape.layout, shape.compare_only) != (served.layout, served.compare_only):
        keys |= plain(shape)
    if not (card.units or served.units):
        of_gripper = shape.layout and gripper_units(shape.layout, description, questions)
        keys["units"] = of_gripper or _ask_units(questions)
    if keys.get("units", served.units) == "radians" and (options.gripper or not served.radians):
        keys["radians"] = ask_radians(options.gripper, questions)
    if questions.attended and description.reads_language and not (card.task or served.task):
        keys["task"] = questions.ask("The task's text?", "--task")
    if questions.attended and card.protocol != "rig" and not (card.fps or served.fps):
        keys["fps"] = _ask_fps(questions)
    if card.protocol != "rig":  # spelt out to be edited, since no card on the server maps them
        keys["cameras"] = _cameras(card, description, ())
    return parse(keys, Card, options.name)


def _ask_units(questions: Questions) -> str:
    question = f"The server does not tell its units. Which are they: {UNITS_HINT}?"
    while (answer := questions.ask(question, "--units").lower()) not in UNIT_NAMES:
        pass
    return answer


def _ask_fps(questions: Questions) -> float | None:
    answer = questions.ask("The rate it was trained at, or Enter for the bench's?", "--fps")
    try:
        return float(answer) if answer else None
    except ValueError:
        raise Refused(f"`{answer}` is not a number, such as 30.") from None


def _cameras(
    card: Card, description: Description, bench_cameras: Collection[str]
) -> dict[str, str]:
    """The camera that feeds each input, as the card says or else by default."""
    mapped = {k: v if isinstance(v, str) else v.camera for k, v in card.cameras.items()}
    return mapped | {
        name: str(image_input.trained_as) if image_input.trained_as in bench_cameras else name
        for name, image_input in (description.cameras or {}).items()
        if not name.startswith(PADDING_PREFIX) and name not in map(camera_name, mapped)
    }


def _describe(description: Description) -> None:
    chunks = f", chunks of {description.steps} steps" if description.steps else ""
    tell(f"The server answers: {description.engine}{chunks}")
    for name, image_input in (description.cameras or {}).items():
        size = "{}x{}".format(*image_input.size) if image_input.size else "any size"
        tell(f"  camera {name}, {size}")
    for remark in description.remarks:
        tell(remark)


def _remark_on_gaps(card: Card, description: Description, bench_cameras: Collection[str]) -> None:
    """Say what a run would still refuse."""
    for name, camera in _cameras(card, description, bench_cameras).items():
        if camera and camera not in bench_cameras:
            tell(f"This bench has no camera {camera}. Map the input {name} under [cameras].")
    if description.reads_language and not card.task:
        tell("It reads language, so give it a `task` in the card, or --task when it runs.")
