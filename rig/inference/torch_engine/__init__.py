"""Runs a checkpoint of any family in torch, through LeRobot's own classes."""
