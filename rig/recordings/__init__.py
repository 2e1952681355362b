"""Recordings: LeRobot v3.0 datasets, written and read without LeRobot."""
