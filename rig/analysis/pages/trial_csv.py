"""`rig report --csv`: a row for each trial."""

import csv
import io
from pathlib import Path
from typing import Any

from rig.analysis.tally import Report
from rig.analysis.trials import Trial, counted
from rig.files import write_atomically


def write_csv(report: Report, path: Path) -> None:
    counts = set(map(id, counted(report.trials)))
    rows = [_row(trial, id(trial) in counts) for trial in report.trials]
    columns = list(dict.fromkeys(key for row in rows for key in row))
    writer = csv.DictWriter(text := io.StringIO(), columns)
    writer.writeheader()
    writer.writerows({key: _as_text(value) for key, value in row.items()} for row in rows)
    write_atomically(path, text.getvalue().encode("utf-8-sig"))  # Excel needs the mark


def _row(trial: Trial, counts: bool) -> dict[str, Any]:
    notes, score, world = trial.notes, trial.notes.score, trial.notes.simulated_world
    verdict = notes.verdicts[-1] if notes.verdicts else None
    return {
        "recording": trial.recording,
        "episode": trial.episode,
        "scene": None if trial.scene is None else trial.scene + 1,
        "seed": notes.seed,
        "condition": trial.condition,
        "task": notes.task,
        "policy": trial.policy,
        "verdict": trial.outcome,
        "success": int(trial.success) if trial.scored else None,
        "stage": trial.stage
        if trial.scored and notes.session and notes.session.design.stages
        else None,
        "assisted": int(notes.summary.assisted),
        "seconds": round(trial.seconds, 2),
        "reason": verdict and verdict.reason,
        "note": verdict and verdict.note,
        "fault": notes.summary.fault,
        "guarded_ticks": notes.summary.guarded_ticks,
        "starved_ticks": notes.summary.starved_ticks,
        "progress_cm": score and round(score.progress_cm, 3),
        "best_progress_cm": score and round(score.best_progress_cm, 3),
        "contact": score and int(score.contact),
        "started": notes.started,
        "weights_hash": notes.settings.get("weights_hash"),
        "counted": int(counts),
        "world": world and world.name,
        "world_hash": world and world.hash,
        **{f"factor: {factor}": level for factor, level in trial.factors.items()},
        **{f"metric: {name}": value for name, value in (score.metrics if score else {}).items()},
    }


def _as_text(value: object) -> object:
    """A cell that a spreadsheet shows as text, even if it starts like a formula."""
    risky = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{value}" if risky else value
