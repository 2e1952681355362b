"""The policy process. It is the only package that imports torch or lerobot."""
