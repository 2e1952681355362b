"""From the box to a working bench. Nothing in this package sends a goal."""
