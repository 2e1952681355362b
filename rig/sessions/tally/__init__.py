"""`rig session`: blind, paired, scored trials."""
