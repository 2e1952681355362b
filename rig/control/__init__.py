"""The control loop and the sources of its goals."""
