"""`rig compare`: the error of policies on recorded frames."""
