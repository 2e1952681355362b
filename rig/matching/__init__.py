"""Fits a simulated world to the recording of a bench: `rig world match`."""
