"""Run a learned policy on an SO-100 or SO-101 arm."""
