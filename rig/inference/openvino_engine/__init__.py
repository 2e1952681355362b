"""Runs a checkpoint in OpenVINO, which is faster on a CPU and needs no torch."""
