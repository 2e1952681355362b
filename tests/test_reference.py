"""Holds docs/reference.md against the code in both directions, and checks the manual's links.

Each failure says which line to add, to change or to remove.
"""

import dataclasses
import inspect
import re
import typing
from collections.abc import Mapping
from functools import cache
from pkgutil import resolve_name
from types import NoneType, UnionType

import msgspec
import typer.main

import rig
from rig.cli.main import app
from rig.errors import FaultKind
from rig.files import Config
from rig.frames import GuardReason, Notice
from rig.recordings.layout import RecordingSpec, features
from tests.support.manual import ROOT, blocks, commands, named, prose, quoted, read, rows, sections

REFERENCE = read("docs/reference.md")
SECTIONS = sections(REFERENCE)
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
HERE = "tests/test_reference.py"

# The types whose keys each section lists. A type is spelled out in the first section that has it.
KEYS = {
    "bench.toml": "bench.settings:OneArm bench.settings:TwoArms",
    "A calibration": "calibration.file:JointCalibration",
    "A safety profile": "safety.profile:Profile",
    "A policy card": "policies.card:Card",
    "Options for openpi": "policies.clients.openpi:_Options",
    "Options for GR00T": "policies.clients.gr00t:_Options",
    "A session's plan": "sessions.plan:Plan",
    "A panel": "analysis.offline.datasets:_Panel",
    "A world": "sim.world_keys:WorldKeys",
    "A file of points": "matching.points:Points",
    "Key files": "policies.keys:ServerKeys policies.keys:BenchKey",
    "rig init": "setup.init:InitResult",
    "rig motors": "setup.motors:MotorsResult",
    "rig calibrate": "setup.calibrate:CalibrateResult",
    "rig table": "setup.table:TableResult",
    "rig views": "setup.views:ViewsResult",
    "rig doctor": "setup.doctor:DoctorResult",
    "rig park": "rollouts.launch:ArmResult",
    "rig run": "rollouts.run:RunResult",
    "rig record": "rollouts.run:RunResult",
    "rig teleop": "rollouts.teleop:TeleopResult",
    "rig replay": "rollouts.replay:ReplayResult",
    "rig session": "sessions.start:FinishedSession",
    "rig report": "analysis.tally:ReportResult",
    "rig compare": "analysis.offline.result:CompareResult analysis.offline.compare:PanelResult",
    "rig probe": "probing.measure:ProbeResult",
    "rig list": "history.listing:ListResult",
    "rig show": "history.episodes:ShowResult",
    "rig score": "sessions.score:ScoreResult",
    "rig check": "analysis.check:DatasetCheckResult",
    "rig export": "export.export:ExportResult",
    "rig push": "recordings.hub:PushResult",
    "rig policy add": "setup.new_card:AddResult",
    "rig policy list": "policies.card:CardList",
    "rig policy export": "tuning.export:ExportResult",
    "rig policy optimize": "tuning.optimize:OptimizeResult",
    "rig policy tickets": "tuning.tickets:TicketResult",
    "rig world new": "setup.new_world:NewWorld",
    "rig world view": "setup.view_world:WorldView",
    "rig world match": "matching.match:MatchResult",
}
# The constants behind each row of the size limits.
LIMITS = {
    "A settings file": "files:MAX_TYPED_BYTES",
    "A message to or from a policy": "policies.protocol:MAX_MESSAGE_BYTES",
    "A message's pictures": "policies.model:MAX_SIDE_PX",
    "A reply from openpi or LeRobot": "policies.clients.websocket_channel:MAX_REPLY_MIB "
    "policies.clients.zenoh_channel:MAX_REPLY_MIB",
    "A chunk": "policies.adapter:MAX_STEPS",
    "A file of tickets": "policies.noise:MAX_TICKET_BYTES",
    "A dataset": "recordings.metadata:MAX_EPISODES recordings.metadata:MAX_LIST_BYTES "
    "recordings.reader:MAX_FILE_ROWS",
    "A dataset's state or action": "recordings.vectors:MAX_COLUMNS columns:MAX_NAME_CHARS",
    "A session": "sessions.plan:MAX_SCENES",
    "A sweep": "policies.variants:MAX_VARIANTS",
    "A world": "sim.world_keys:MAX_OBJECTS sim.world_keys:MAX_CAMERAS sim.world_keys:MAX_STAGES "
    "sim.world_keys:MAX_DISTRACTORS sim.world_file:MAX_FILE_BYTES",
    "A file of points": "matching.points:MAX_POINTS files:MAX_TYPED_BYTES",
    "`rig world match --photo`": "sim.world_file:MAX_FILE_BYTES",
    "`rig world view --seeds`": "setup.view_world:MAX_SEEDS",
    "`rig probe --frames`": "probing.probe:MIN_FRAMES probing.probe:MAX_FRAMES",
    "`--seconds`": "options:MIN_SECONDS options:MAX_SECONDS",
    "A message from a browser": "history.site:MAX_FORM_BYTES console.operator:MAX_TEXT_CHARS",
    "A reading from the servos": "",
}
INNER_LIMITS = {"MAX_ROUTE_BYTES", "MAX_UNANSWERED_BYTES"}  # no user's input meets these
DATASET_METHODS = ("motion", "pictures", "tasks", "notes")


def resolved(names):
    return [resolve_name(f"rig.{name}") for name in names.split()]


def report(problems, page="docs/reference.md"):
    lines = "\n".join(problems)
    assert not lines, f"{page} and the code disagree.\n{lines}"


def differences(section, written, coded):
    """What to do so that a section's tables have the `coded` names, and no others."""
    for name in sorted(set(coded) - set(written)):
        yield f'Under "{section}", add the row: | `{name}` | What it means. |'
    for name in sorted(set(written) - set(coded)):
        yield f'Under "{section}", remove `{name}`, which the code does not have.'


def unnamed_choices(section, name, row, hint):
    for choice in choices(hint):
        if not re.search(rf"(?<![\w-]){re.escape(str(choice))}(?![\w-])", row):
            yield f'Under "{section}", the row of `{name}` must name the choice `{choice}`.'


def members(hint):
    """What a value of this type can be, without aliases, annotations and None."""
    origin = typing.get_origin(hint)
    if isinstance(hint, typing.TypeAliasType):
        return members(hint.__value__)
    if origin is typing.Annotated:
        return members(typing.get_args(hint)[0])
    if origin in (typing.Union, UnionType):
        return [member for each in typing.get_args(hint) for member in members(each)]
    return [] if hint in (NoneType, ...) else [hint]


def choices(hint):
    literals = [each for each in members(hint) if typing.get_origin(each) is typing.Literal]
    return [choice for each in literals for choice in typing.get_args(each)]


@cache
def sources():
    return {path: path.read_text("utf-8") for path in (ROOT / "rig").rglob("*.py")}


def module_of(path):
    return ".".join(path.relative_to(ROOT / "rig").with_suffix("").parts)


def every_command(command=None, name="rig"):
    command = command or typer.main.get_command(app)
    if not hasattr(command, "commands"):
        return {name: command}
    groups = [every_command(each, f"{name} {word}") for word, each in command.commands.items()]
    return {name: each for group in groups for name, each in group.items()}


def options_of(command):
    """Each flag and each argument, as the reference spells it, with its type."""
    hints, options = typing.get_type_hints(command.callback), {}
    for each in command.params:
        if each.param_type_name == "argument":
            options[(each.metavar or each.name.upper()).strip("[].")] = hints[each.name]
        else:
            options |= dict.fromkeys([*each.opts, *each.secondary_opts], hints[each.name])
    return options


def written_options(section):
    return {name.split()[0]: row for name, row in named(section, "Option").items()}


def test_every_command_has_a_section_with_its_options():
    coded, shared = every_command(), written_options(SECTIONS["Shared options"])
    written = {heading for heading in SECTIONS if heading.startswith("rig ")}
    problems = [f'Add the section "### {name}".' for name in coded.keys() - written]
    problems += [f'Remove the section "{name}".' for name in written - coded.keys()]
    used = set()
    for name in sorted(written & coded.keys()):
        if f"(#{name.replace(' ', '-')})" not in SECTIONS["Commands"]:
            problems.append(f'Under "Commands", link to `{name}` in the first table.')
        line = re.search(r"^Shared options:.*?(?=\n\n)", SECTIONS[name], re.M | re.S)
        listed = quoted(line[0]) if line else []
        used |= set(listed)
        options = {flag: shared.get(flag, "") for flag in listed} | written_options(SECTIONS[name])
        hints = options_of(coded[name])
        if "--yes" in options:
            options["-y"] = ""
        problems += differences(name, options, hints)
        for flag in options.keys() & hints.keys():
            problems += unnamed_choices(name, flag, options[flag], hints[flag])
    report([*problems, *differences("Shared options", shared, used | {"-y"})])


def is_table(hint):
    return isinstance(hint, type) and (
        issubclass(hint, msgspec.Struct) or dataclasses.is_dataclass(hint)
    )


def fields_of(table):
    names = getattr(table, "__struct_fields__", None) or table.__dataclass_fields__
    hints = typing.get_type_hints(table)
    return {name: hints[name] for name in names}


@cache
def homes():
    """The section that spells out each type that has one of its own."""
    found = {resolve_name("rig.units:Radians"): "A policy card"}
    for section, names in KEYS.items():
        for table in resolved(names):
            found.setdefault(table, section)
    return found


def keys_of(hint, path, section, seen):
    """Each key's path and type. A table is one key if it was `seen`, or has its home elsewhere."""
    for member in members(hint):
        origin, inner = typing.get_origin(member), typing.get_args(member)
        if is_table(member) and member not in seen and homes().get(member, section) == section:
            seen.add(member)
            elsewhere = [base for base in member.__mro__ if homes().get(base, section) != section]
            for name, field in fields_of(member).items():
                if not any(name in fields_of(base) for base in elsewhere):
                    yield from keys_of(field, f"{path}.{name}".lstrip("."), section, seen)
        elif isinstance(origin, type) and issubclass(origin, Mapping):
            yield from keys_of(inner[1], f"{path}.NAME", section, seen)
        elif isinstance(origin, type) and inner:
            yield from keys_of(inner[0], f"{path}[]", section, seen)
        elif path:
            yield re.sub(r"(\[\]|\.NAME)+$", "", path), hint


def test_every_key_of_a_file_and_of_a_result_is_listed():
    with_json = {name for name, each in every_command().items() if "--json" in options_of(each)}
    problems = [
        f'In {HERE}, add "{name}" to KEYS, with the type of its result.'
        for name in with_json - KEYS.keys()
    ]
    covered = {Config}
    for section, names in KEYS.items():
        coded = {}
        for table in resolved(names):
            coded |= keys_of(table, "", section, seen := set())
            covered |= {base for each in seen for base in each.__mro__}
        if section == "bench.toml":  # each side has the keys of one arm, and they are listed once
            sided = {key: hint for key, hint in coded.items() if not key.endswith(".right")}
            coded = {key.replace(".left", ""): hint for key, hint in sided.items()}
        written = named(SECTIONS.get(section, ""), "Key")
        problems += differences(section, written, coded)
        for key in written.keys() & coded.keys() if section not in with_json else ():
            problems += unnamed_choices(section, key, written[key], coded[key])
    for path, source in sources().items():
        for name in re.findall(r"^class (\w+)\(Config\b", source, re.M):
            if resolve_name(f"rig.{(table := f'{module_of(path)}:{name}')}") not in covered:
                problems.append(
                    f"Give the file of {table} a section, and a line in KEYS of {HERE}."
                )
    report(problems)


def spelled(name, function):
    """A function's name and arguments, without their types."""
    signature = inspect.signature(function)
    bare = [
        p.replace(annotation=p.empty) for p in signature.parameters.values() if p.name != "self"
    ]
    return f"{name}{inspect.Signature(bare)}".replace("'", '"')


def test_every_python_function_is_listed_with_its_arguments():
    public = {f"rig.{name}": getattr(rig, name) for name in rig.__all__ if name != "Card"}
    public |= {f"rig.Dataset.{name}": getattr(rig.Dataset, name) for name in DATASET_METHODS}
    coded = {spelled(name, each) for name, each in public.items()}
    ((_, block),) = blocks(REFERENCE, "python")
    written = {" ".join(each.split()) for each in re.split(r"\n(?=rig\.)", block)}
    report(
        [f'Under "Python", add the line: {line}' for line in coded - written]
        + [f'Under "Python", remove the line: {line}' for line in written - coded]
    )


def test_every_column_event_and_fault_is_listed():
    spec = RecordingSpec(30, ("gripper",), {"NAME": (64, 48)}, "sim", {})
    columns, events = named(SECTIONS["Recorded columns"], "Column"), SECTIONS["Events"]
    report(differences("Recorded columns", columns, features(spec)))
    report(differences("Events", named(events, "Event"), choices(GuardReason | Notice)))
    faults = named(sections(read("docs/safety.md"))["Faults"], "Fault")
    report(differences("Faults", faults, choices(FaultKind)), "docs/safety.md")


def in_words(constant):
    value = resolve_name(f"rig.{constant}")
    if constant.endswith("_BYTES"):
        return f"{value >> 20} MiB" if value >> 20 else f"{value >> 10} KiB"
    return f"{value} MiB" if constant.endswith("_MIB") else f"{value:,}"


def test_every_size_limit_is_stated():
    written = dict(cells for _, cells in rows(SECTIONS["Size limits"], "Input"))
    problems = [
        f'"{row}" must be both a row under "Size limits" and a line in LIMITS of {HERE}.'
        for row in written.keys() ^ LIMITS.keys()
    ]
    for row in written.keys() & LIMITS.keys():
        for limit in map(in_words, LIMITS[row].split()):
            if not re.search(rf"(?<![\d,]){re.escape(limit)}(?!,?\d)", written[row]):
                problems.append(f'Under "Size limits", the row "{row}" must say {limit}.')
    stated = " ".join(LIMITS.values()).split()
    for path, source in sources().items():
        for name in set(re.findall(r"^(MAX_\w*(?:BYTES|MIB)) =", source, re.M)) - INNER_LIMITS:
            if (constant := f"{module_of(path)}:{name}") not in stated:
                problems.append(
                    f'Under "Size limits", state {in_words(constant)}, and add "{constant}" to '
                    f"that row's line in LIMITS of {HERE}."
                )
    report(problems)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(read(page)), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_of_the_manual_leads_somewhere():
    problems = []
    for page in PAGES:
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose(read(page))):
            target = page.parent / file if file else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                problems.append(f"{page.name} links to {file}#{anchor}, which is not there.")
        if page.parent.name == "docs" and f"(docs/{page.name})" not in read("README.md"):
            problems.append(f"Add docs/{page.name} to the pages in README.md.")
    report(problems, "The manual")


def test_every_command_that_the_manual_shows_has_those_options():
    coded, problems = every_command(), []
    for page in PAGES:
        for words in (each for _, block in blocks(read(page), "sh") for each in commands(block)):
            if words[0] != "rig":
                continue
            command = coded.get(" ".join(words[:2])) or coded.get(" ".join(words[:3]))
            flags = {word.partition("=")[0] for word in words if word.startswith("--")}
            if not command or flags - options_of(command).keys():
                problems.append(f"{page.name} shows `{' '.join(words)}`, which rig would refuse.")
    report(problems, "The manual")
