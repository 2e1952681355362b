"""Orders mixes of precisions from the fastest to the most exact, by each layer's sensitivity."""

from collections.abc import Mapping
from itertools import pairwise

from rig.inference.openvino_engine.mix import LayerPrecision, Mix
from rig.policies.card import Precision

type Layer = tuple[str, str]  # its stage and its name

# Of a multiplication. The errors are squared, and bfloat16 rounds about 8 times finer than int8.
TIME: Mapping[LayerPrecision, float] = {"int8": 1, "bfloat16": 2, "float32": 4}
ERROR: Mapping[LayerPrecision, float] = {"int8": 1, "bfloat16": 1 / 64, "float32": 0}


def mix_of(layers: Mapping[Layer, LayerPrecision], floats: Precision) -> Mix:
    by_stage: dict[str, dict[str, LayerPrecision]] = {}
    for (stage, name), precision in layers.items():
        by_stage.setdefault(stage, {})[name] = precision
    return Mix(by_stage, floats)


def ladder(
    sensitivities: Mapping[Layer, float],
    multiplications: Mapping[Layer, int],
    floats: Precision,
    unoptimized: Precision,
) -> list[Mix]:
    """The mixes between all int8 and the policy as it runs today, without either of the two.

    A layer's sensitivity is the squared error that it alone causes in int8. Each mix raises one
    layer more than the last: the one that removes the most error for the time that it adds.
    """
    rungs: list[LayerPrecision] = [*dict.fromkeys(("int8", floats, "float32"))]
    moves = [
        (
            sensitivities[layer] * (ERROR[low] - ERROR[high]) / (count * (TIME[high] - TIME[low])),
            layer,
            high,
        )
        for low, high in pairwise(rungs)
        for layer, count in multiplications.items()
    ]
    current: dict[Layer, LayerPrecision] = dict.fromkeys(multiplications, "int8")
    time_today, mixes = TIME[unoptimized] * sum(multiplications.values()), []
    for _, layer, precision in sorted(moves, key=lambda move: -move[0]):
        current[layer] = precision
        if (
            sum(TIME[current[each]] * count for each, count in multiplications.items())
            >= time_today
        ):
            break
        mixes.append(mix_of(current, floats))
    return mixes
