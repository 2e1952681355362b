"""Limits, guards and watches: pure functions that read no clock and touch no device."""
