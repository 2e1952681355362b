"""How a policy's chunks are played: as its card says, or else as its checkpoint does."""

from msgspec.structs import replace

from rig.policies.card import Card

USUAL_DECAY = 0.01  # of ACT's paper, for a card that ensembles a checkpoint with none


def scheduled(card: Card, replan: int | None, ensemble_decay: float | None) -> Card:
    """The card, with the schedule and the `replan` that it leaves out taken from its checkpoint."""
    if card.schedule is None and ensemble_decay is not None:
        card = replace(card, schedule="ensemble")
    if card.schedule == "ensemble" or card.decode.replan:
        return card
    return replace(card, decode=replace(card.decode, replan=replan))


def describe_schedule(schedule: str | None, replan: int | None) -> str:
    """A schedule in a few words, such as "overlap, replan 10"."""
    return (schedule or "overlap") + (f", replan {replan}" if replan else "")
