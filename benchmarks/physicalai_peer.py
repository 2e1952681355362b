"""Intel's physicalai, as a process that times one chunk for each line on its standard input.

It needs an environment of its own, with `physicalai-train[smolvla]`, so it imports nothing of rig.
Its arguments are the family, the checkpoint and a folder for its export. A line names an .npz file.
"""

import os
import sys
import time
from pathlib import Path

import numpy as np


def export(family: str, checkpoint: str, folder: Path) -> None:
    from physicalai.policies import ACT, SmolVLA
    from transformers import AutoTokenizer

    load = (
        AutoTokenizer.from_pretrained
    )  # it pins a revision of the tokenizer that not all mirrors hold
    AutoTokenizer.from_pretrained = lambda name, **given: load(name, **given | {"revision": "main"})
    policy = {"act": ACT, "smolvla": SmolVLA}[family](pretrained_name_or_path=checkpoint)
    policy.eval().export(draft := Path(f"{folder}.draft"), backend="openvino")
    draft.rename(folder)


def main() -> None:
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    family, checkpoint, folder = sys.argv[1:]
    if not Path(folder).exists():
        export(family, checkpoint, Path(folder))
    from physicalai.inference import InferenceModel

    model = InferenceModel(folder, device="CPU")
    prefix = "observation.images." if family == "act" else ""
    for line in sys.stdin:
        seen = dict(np.load(line.strip()))
        task = str(seen.pop("task"))
        started_s = time.perf_counter()
        inputs = {"state": seen.pop("state")[None].astype(np.float32)}
        for name, picture in seen.items():
            inputs[f"images.{prefix}{name}"] = (
                picture.transpose(2, 0, 1)[None].astype(np.float32) / 255
            )
        model.predict_action_chunk(inputs | ({"task": [task]} if family == "smolvla" else {}))
        print(time.perf_counter() - started_s, file=answers, flush=True)


if __name__ == "__main__":
    sys.modules["openvino_telemetry"] = None  # type: ignore[assignment]
    main()
