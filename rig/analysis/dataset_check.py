"""Goes through a dataset's episodes, for findings and for notes on what is ordinary."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import cv2
import numpy as np

from rig.analysis import joint_checks
from rig.analysis.joint_checks import Flaw
from rig.children import usable_cores
from rig.errors import Refused
from rig.frames import Image
from rig.pictures import fit, side_by_side
from rig.progress import tracked
from rig.recordings.detect_units import NO_ROWS, DetectedUnits
from rig.recordings.metadata import EpisodeEntry
from rig.recordings.reader import Dataset, Motion

MAX_THREADS = 4  # each checks an episode, and its decoder has threads of its own
MIN_FRAMES = 5
STALLED_SHARE = 0.15
# Of the largest change in an 80x60 grey thumbnail. Compression alone changes a repeat by up to 2.
REPEAT_LEVELS, IDENTICAL_LEVELS = 2.0, 0.25
MOVING_DEG, MIN_MOVING_FRAMES = 0.3, 15
TIMESTAMP_SLACK_S = 1e-4  # what LeRobot allows between a row and its video frame
MIN_RATE_SHARE, MAX_GAP_S = 0.9, 0.25


def check_dataset(
    dataset: Dataset, detected: DetectedUnits, episodes: Sequence[EpisodeEntry]
) -> tuple[list[Flaw], list[str]]:
    """Check some episodes. Returns the findings, and notes on what is unusual but harmless."""
    found = list(_totals(dataset))

    def flaws_in(episode: EpisodeEntry) -> list[Flaw]:
        with np.errstate(all="ignore"):
            return [replace(f, episode=episode.index) for f in _episode(dataset, detected, episode)]

    threads = ThreadPoolExecutor(min(usable_cores(), MAX_THREADS), "check")
    try:
        for job in tracked([threads.submit(flaws_in, e) for e in episodes], "Checking episodes"):
            found += job.result()
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
    ordinary = defaultdict(list)
    for flaw in found:
        if flaw.ordinary:
            ordinary[f"{flaw.subject} {flaw.detail}"].append(flaw.episode)
    notes = [f"{words} ({_listed(numbers)})." for words, numbers in ordinary.items()]
    notes += detected.assumptions
    if detected.units is None and detected.has_angles and detected.reason != NO_ROWS:
        notes.append(
            "Its angles are raw encoder ticks, so ranges were not checked."
            if detected.in_ticks
            else "Its units are undecided, so ranges were not checked. Give --dataset-units."
        )
    return _each_file_once([flaw for flaw in found if not flaw.ordinary]), notes


def _each_file_once(flaws: list[Flaw]) -> list[Flaw]:
    """The flaws, with one for a missing or unreadable file that several episodes share."""
    groups: dict[object, list[Flaw]] = defaultdict(list)
    for at, flaw in enumerate(flaws):
        groups[(flaw.kind, flaw.subject, flaw.detail) if flaw.of_a_file else at].append(flaw)
    return [
        replace(
            first,
            detail=f"{first.detail} ({_listed([f.episode for f in (first, *others)])})",
            episode=None,
        )
        if others
        else first
        for first, *others in groups.values()
    ]


def contact_sheet(dataset: Dataset) -> Image:
    """Draw each camera under its name, from the first episode that has them all."""
    if not dataset.cameras:
        raise Refused(f"{dataset.name} has no camera to draw.")
    for episode in dataset.episodes:
        frames = sorted({0, episode.length // 2})
        try:
            images = {
                name: list(dataset.pictures(episode, name, frames)) for name in dataset.cameras
            }
        except Refused:
            continue
        return np.vstack(
            [side_by_side({k: v[at] for k, v in images.items()}) for at in range(len(frames))]
        )
    raise Refused(f"No episode of {dataset.name} has pictures from all of its cameras.")


def _listed(numbers: Sequence[int | None]) -> str:
    if len(numbers) > 5:
        return f"{len(numbers)} episodes"
    return f"{'episodes' if len(numbers) > 1 else 'episode'} {', '.join(map(str, numbers))}"


def _totals(dataset: Dataset) -> Iterator[Flaw]:
    info, episodes = dataset.info, dataset.episodes
    if not episodes:
        yield Flaw("empty", "it has no episodes, as when a recording was ended before its first")
    for what, declared, listed in (
        ("episodes", info.total_episodes, len(episodes)),
        ("frames", info.total_frames, sum(episode.length for episode in episodes)),
    ):
        if declared != listed:
            yield Flaw(
                "inconsistent", f"info.json counts {declared} {what}, and {listed} are listed"
            )
    if [episode.index for episode in episodes] != list(range(len(episodes))):
        yield Flaw("inconsistent", "the episodes are not numbered from 0 without gaps or repeats")


def _episode(dataset: Dataset, detected: DetectedUnits, episode: EpisodeEntry) -> Iterator[Flaw]:
    try:
        motion = dataset.motion(episode)
        if len(motion.state) != episode.length:
            yield Flaw(
                "inconsistent", f"has {len(motion.state)} rows, and {episode.length} are listed"
            )
        if len(motion.state) < MIN_FRAMES:
            count = f"{len(motion.state)} frame{'s' * (len(motion.state) != 1)}"
            yield Flaw("too-short", f"has only {count}, as when a key was held down")
        yield from joint_checks.spoilers(motion, detected)
        yield from joint_checks.out_of_range(motion, detected)
        yield from joint_checks.turned_aside(motion, detected)
        yield from joint_checks.stuck_joints(motion, detected, dataset.fps)
        notes = dataset.notes(episode) if dataset.is_ours else None
        yield from _timing(dataset, episode)
    except Refused as error:
        yield Flaw("inconsistent", str(error), of_a_file=True)
        return
    for camera in dataset.cameras:
        try:
            path = dataset.video_file(episode, camera)
            if path and not path.is_file():
                yield Flaw(
                    "missing-video",
                    f"has no {path.relative_to(dataset.store.root)}",
                    subject=camera,
                    of_a_file=True,
                )
            elif path and (frames := dataset.video_frames(episode, camera)) != len(motion.state):
                detail = f"has {frames} frames for {len(motion.state)} rows"
                yield Flaw("inconsistent", detail, subject=camera)
            elif camera in dataset.depth_cameras:
                continue  # its values are distances, which the levels of grey do not fit
            elif not (notes and notes.bench == "sim"):  # a rendering has no noise to tell it by
                yield from _stalls(dataset, episode, camera, motion, detected)
        except Refused as error:
            yield Flaw("missing-video", str(error), subject=camera)


def _timing(dataset: Dataset, episode: EpisodeEntry) -> Iterator[Flaw]:
    stamps = dataset.numbers(episode, "timestamp")
    due = np.arange(len(stamps)) / dataset.fps
    late = np.nan_to_num(np.abs(stamps - due), nan=np.inf) - np.spacing(due.astype(np.float32))
    if late[frame := late.argmax()] > TIMESTAMP_SLACK_S:
        yield Flaw(
            "timing", f"frame {frame} is stamped {stamps[frame]:.4f} s, not {due[frame]:.4f} s"
        )
    if dataset.is_ours and len(stamps) > 1:
        steps_s = np.diff(dataset.numbers(episode, "rig.time_ns")) / 1e9
        if (hz := 1 / steps_s.mean()) < MIN_RATE_SHARE * dataset.fps:
            yield Flaw("timing", f"ran at {hz:.1f} Hz, and plays at {dataset.fps:g}")
        elif steps_s.max() > MAX_GAP_S:
            yield Flaw("timing", f"paused for {steps_s.max():.2f} s after frame {steps_s.argmax()}")


def _stalls(
    dataset: Dataset, episode: EpisodeEntry, camera: str, motion: Motion, detected: DetectedUnits
) -> Iterator[Flaw]:
    """Find repeated frames while the arm moves. Compression makes a still scene repeat too."""
    changes, before = [], None
    for pixels in dataset.pictures(episode, camera, range(len(motion.state))):
        grey = fit(np.asarray(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), np.uint8), (80, 60)).astype(
            int
        )
        if before is not None:
            changes.append(np.abs(grey - before).max())
        before = grey
    moving = joint_checks.largest_steps_deg(motion, detected) > MOVING_DEG
    if moving.sum() >= MIN_MOVING_FRAMES:
        share = np.mean(np.array(changes)[moving] <= REPEAT_LEVELS)
    else:
        share = np.mean(np.array(changes or [np.inf]) < IDENTICAL_LEVELS)
    if share >= STALLED_SHARE:
        yield Flaw("stalled-frames", f"repeats {share:.0%} of its frames", subject=camera)
    elif share:
        detail = f"repeats some frames, but under {STALLED_SHARE:.0%}"
        yield Flaw("stalled-frames", detail, subject=camera, ordinary=True)
