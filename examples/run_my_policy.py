"""Runs my_policy.py on the bench in the current folder, or in the simulation if there is none."""

from pathlib import Path

import rig

source = Path(__file__).with_name("my_policy.py")
card = rig.Card(python=f"{source}:make", units="degrees", schedule="whole", options={"degrees": 15})
result = rig.run(card, seconds=2, out="recordings/nod", yes=True)
print(result["episodes"][0]["frames"], "frames in", result["recording"])
