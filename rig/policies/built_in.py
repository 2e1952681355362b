"""The names of the policies that need no card."""

HOLD = "hold"  # repeats the last goal: the floor of a session
SCRIPTED = "scripted"  # the simulation's expert
STATE_COPY = "state-copy"  # repeats the state: the floor of an offline comparison
LEADER = "leader"  # what an episode that a person played is recorded as
BUILT_IN = (HOLD, SCRIPTED, STATE_COPY)
