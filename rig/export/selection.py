"""Which frames of the sources become the export's episodes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Literal

import numpy as np

from rig.errors import Refused
from rig.export.options import ExportOptions
from rig.export.sources import Source
from rig.recordings.layout import INTERVENTION, SUCCESS
from rig.recordings.metadata import EpisodeEntry
from rig.recordings.origins import ExportInfo, read_export_info

type Reason = Literal["unscored", "failure", "void", "assisted", "no takeover"]


@dataclass(frozen=True, slots=True)
class Stretch:
    """Consecutive frames of a source's episode, which become one episode of the export."""

    source: Source
    episode: EpisodeEntry
    frames: range
    picked: bool = False  # by --only, and not taken as a demonstration
    unfiltered: bool = False  # taken without --only, which might have left it out

    def __str__(self) -> str:
        return f"Episode {self.episode.index} of {self.source.name}"


def select(sources: Sequence[Source], options: ExportOptions) -> tuple[list[Stretch], list[str]]:
    """The stretches, in the order of the sources, and notes on what was left out."""
    stretches, notes = [], []
    for source in sources:
        own, left_out = [], Counter[Reason]()
        earlier = read_export_info(source.dataset.store.root, len(source.dataset.episodes))
        for episode in (episode for episode in source.episodes if episode.length):
            if isinstance(taken := _take(source, episode, options, earlier), str):
                left_out[taken] += 1
            else:
                own += taken
        if left_out:
            counts = ", ".join(f"{count} {reason}" for reason, count in left_out.items())
            notes.append(f"Episodes left out of {source.name}: {counts}.")
        if options.only and (whole := sum(not stretch.picked for stretch in own)):
            notes.append(f"Taken whole from {source.name}, as demonstrations: {whole}.")
        stretches += own
    if options.only == "corrections":
        stretches = _with_approaches_handled(stretches, options.skip_approach, notes)
    if options.only and not any(stretch.picked for stretch in stretches):
        what, remedy = {
            "success": ("a success without help", "Give verdicts with `rig score`"),
            "corrections": ("a takeover", "Press Tab during `rig run` to take over"),
        }[options.only]
        cause = " ".join([f"No episode is marked as {what}.", *notes])
        raise Refused(cause, f"{remedy}, or leave --only out.")
    if not stretches:
        raise Refused("No episode is left to export.", "See `rig show`, --episodes and --drop.")
    return stretches, notes


def _take(
    source: Source, episode: EpisodeEntry, options: ExportOptions, earlier: ExportInfo | None
) -> list[Stretch] | Reason:
    """An episode's stretches, or why it has none."""
    dataset, whole = source.dataset, range(episode.length)
    marks = dataset.info.features.keys() & {SUCCESS, INTERVENTION}
    flags = {key: dataset.numbers(episode, key) != 0 for key in marks}
    helped = flags.get(INTERVENTION, np.zeros(0, bool))
    if dataset.is_ours:
        notes = dataset.notes(episode)
        outcome, shown = notes.outcome, notes.demonstration or notes.policy == "leader"
    else:  # LeRobot marks the frames of a takeover too, and those of a success in its simulators
        outcome = "unscored"
        if SUCCESS in flags:
            outcome = "success" if flags[SUCCESS].any() else "failure"
        shown = INTERVENTION not in flags
    if earlier:
        shown = not earlier.episodes[episode.index].unfiltered  # an export keeps no verdict
    if not options.only:
        unfiltered = not shown or outcome in ("void", "failure")
        return [Stretch(source, episode, whole, unfiltered=unfiltered)]
    if outcome == "void" or (shown and outcome == "failure"):
        return outcome
    if shown:
        return [Stretch(source, episode, whole, (options.only, outcome) == ("success", "success"))]
    if options.only == "corrections":
        edges = np.flatnonzero(np.diff(helped, prepend=False, append=False)).reshape(-1, 2)
        return [Stretch(source, episode, range(*pair), True) for pair in edges] or "no takeover"
    if helped.any():
        return "assisted"
    return [Stretch(source, episode, whole, True)] if outcome == "success" else outcome


def _with_approaches_handled(
    stretches: Sequence[Stretch], skip: bool, notes: list[str]
) -> list[Stretch]:
    """Count or skip the frames in which the arm was still on its way to the leader's pose."""
    kept, total = [], 0
    for stretch in stretches:
        source, episode, frames = stretch.source, stretch.episode, stretch.frames
        if stretch.picked and source.dataset.is_ours:
            events = source.dataset.columns(episode, "rig.events")["rig.events"].to_pylist()
            count = _approach_frames(events[frames.start :])
            total += min(count, len(frames))
            stretch = Stretch(source, episode, frames[count * skip :], True)
        if stretch.frames:
            kept.append(stretch)
    if total:
        done = "They were left out." if skip else "To leave them out, give --skip-approach."
        notes.append(f"In {total} frames of correction the arm only approached the leader. {done}")
    return kept


def _approach_frames(events: Sequence[str]) -> int:
    """How long the approach at the start lasts. A tick with no reading does not end it."""
    leading = takewhile(lambda text: "approach" in text or "no-reading" in text, events)
    return max((at for at, text in enumerate(leading, 1) if "approach" in text), default=0)
