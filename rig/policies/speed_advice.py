"""What would make a policy answer sooner, for a message that says it is too slow."""

from rig.policies.card import Card
from rig.policies.model import Description
from rig.policies.precision import Formats

FEW_STEPS = 10


def speed_advice(card: Card, description: Description, evaluations: int | None) -> str:
    """The settings and commands that apply to this policy, those that gain the most first."""
    decode, ways = card.decode, []
    if "ddim" in description.solvers and (evaluations or 0) > FEW_STEPS * (decode.draws or 1):
        ways.append(f"`--set decode.solver=ddim --set decode.steps={FEW_STEPS}`")
    elif decode.solver in ("heun", "rk4"):
        ways.append("`--set decode.solver=euler`")
    if (decode.draws or 1) > 1:
        ways.append("`--set decode.draws=1`")
    if (description.engine, description.precision) == ("openvino", "float32") and not card.server:
        ways.append("`--set precision=bfloat16` if the CPU has it")
    if description.engine == "openvino" and not Formats.parse(description.precision or "").has_int8:
        ways.append("`rig policy optimize`")
    if "steps" in description.honours and not any("steps" in way for way in ways):
        ways.append("fewer `decode.steps`")
    ways.append("a faster server or network" if card.server else "`rig serve` on a faster machine")
    return f"Try {', or '.join(ways)}."
