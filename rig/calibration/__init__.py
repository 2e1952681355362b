"""Calibration files, their health, and the sweep that makes one."""
