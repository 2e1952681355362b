"""From bench.toml to connected, unpowered devices."""
