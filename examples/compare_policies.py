"""Prints the chunk error of some cards: python compare_policies.py DATASET CARD..."""

import sys

import rig

result = rig.compare([sys.argv[1]], sys.argv[2:], stride=10)
for name, figures in result["policies"].items():
    print(f"{name}: {figures['chunk_mae']:.2f}° over {result['window']} steps")
