"""Servos in software, and the simulated bench behind them."""
