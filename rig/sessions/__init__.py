"""Blind, paired trials of several policies."""
