"""All that the bench's page is told, as values for JSON."""

from collections.abc import Iterable
from typing import Any

from rig.console.operator import (
    MOVING_PHASES,
    Choice,
    Cue,
    EpisodeDone,
    Message,
    Notification,
    Screen,
    Telemetry,
)
from rig.console.terminal_layout import KEY_NAMES, episode_line


def screen(shown: Screen, late_s: float) -> dict[str, Any]:
    """A screen, which the page will draw `late_s` after its tick."""
    prompt = shown.prompt
    return {
        "prompt": {
            "id": prompt.id,
            "phase": prompt.phase,
            "moving": prompt.phase in MOVING_PHASES,
            "title": prompt.title,
            "policy": prompt.policy,
            "lines": prompt.lines,
            "choices": [_choice(choice) for choice in prompt.choices],
            "text": prompt.text,
            "has_overlay": bool(prompt.reference),
        },
        "left_s": shown.left_s,
        "cameras": [
            {"name": name, "age_s": max(0.0, shown.time_s - image.taken_s) + late_s}
            for name, image in shown.images.items()
        ],
        "joints": _joints(shown.telemetry) if shown.telemetry else [],
    }


def log(notifications: Iterable[Notification]) -> list[dict[str, str]]:
    """The lines of the run's history, each with the tone in which it is shown."""
    lines = []
    for notification in notifications:
        match notification:
            case Message(text, is_fault):
                lines.append({"text": text.strip(), "tone": "fault" if is_fault else ""})
            case EpisodeDone(_, notes):
                lines.append({"text": episode_line(notification), "tone": notes.outcome})
    return lines


def sounds(notifications: Iterable[Notification]) -> list[str]:
    return [each.kind for each in notifications if isinstance(each, Cue)]


def _choice(choice: Choice) -> dict[str, Any]:
    return {
        "id": choice.id,
        "label": choice.label,
        "keys": choice.keys,
        "hint": KEY_NAMES.get(choice.keys[0], choice.keys[0]),
        "asks_text": choice.asks_text,
        "repeats": choice.repeats,
    }


def _joints(telemetry: Telemetry) -> list[dict[str, Any]]:
    frame, limits = telemetry.frame, telemetry.limits
    reading, troubled = frame.reading, {event.subject for event in frame.events}
    columns = {
        "low": limits.low,
        "high": limits.high,
        "state": reading.state,
        "goal": frame.goal,
        "load_percent": abs(reading.load_percent),
        "temperature_c": reading.temperature_c,
    }
    return [
        {"name": name, "troubled": name in troubled, "is_angle": bool(limits.layout.is_angle[at])}
        | {key: round(float(values[at]), 1) for key, values in columns.items()}
        for at, name in enumerate(limits.layout.names)
    ]
