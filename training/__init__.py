"""Makes the shipped act_bc."""
