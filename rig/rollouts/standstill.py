"""Says when a policy will leave the arm standing, or has: with the cause, and a remedy."""

from collections.abc import Mapping

from rig.control.policy_source import Warmup
from rig.frames import GUARD_REASONS

NOWHERE_DEG = 3.0  # no joint of an arm that went nowhere got further than this from its start
CHECK_INPUTS = "Check its cameras, its task and its start pose against its demonstrations."


def forecast(who: str, warmup: Warmup, fps: int, seconds: float, lockstep: bool) -> list[str]:
    """Warnings from a policy's first answers, for episodes of so many seconds."""
    warnings, chunk_s = [], warmup.steps / fps
    slow = f"{who} takes {warmup.latency_s:.2f} s for a chunk that lasts {chunk_s:.2f} s"
    # An answer is as old as the wait for it, so each chunk must last for two such waits.
    standing = 1 - chunk_s / 2 / warmup.latency_s
    if not lockstep and warmup.latency_s >= seconds:
        outcome = f"which is longer than an episode of {seconds:g} s"
        warnings.append(f"{slow}, {outcome}. {warmup.speed_advice}")
    elif not lockstep and standing > 0 and warmup.latency_s > 0.2:
        outcome = f"so the arm will stand still for at least {standing:.0%} of the time"
        warnings.append(f"{slow}, {outcome}. {warmup.speed_advice}")
    if warmup.reach_deg < NOWHERE_DEG:
        warnings.append(
            f"{who} plans no more than {warmup.reach_deg:.1f}° of motion from where the arm is "
            f"now, and may go nowhere. {CHECK_INPUTS}"
        )
    return warnings


def explain(reach_deg: float, wanted_deg: float, frames: int, events: Mapping[str, int]) -> str:
    """Why a policy's episode went nowhere, or nothing if it did not.

    `reach_deg` is the furthest that a joint got from its start, and `wanted_deg` that it was asked.
    """
    if reach_deg >= NOWHERE_DEG:
        return ""
    if events.get("waiting", 0) >= frames:
        return "The arm went nowhere, since the policy's first chunk never came."
    if wanted_deg < NOWHERE_DEG:
        return (
            f"The arm went nowhere, since the policy asked for no more than {wanted_deg:.1f}° of "
            f"motion. {CHECK_INPUTS}"
        )
    guards = sorted(
        event for event in events if event.partition(":")[0] in GUARD_REASONS - {"approach"}
    )
    if not guards:
        return ""  # the episode ended before the arm had got going
    return (
        f"The arm went nowhere, since guards held it back ({', '.join(guards)}). Check the card's "
        "`units`, the safety profile and the table's height."
    )
