"""From noise to a chunk. Every engine samples with this code, on arrays of its own library."""
