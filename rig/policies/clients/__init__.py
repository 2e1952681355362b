"""One client for each protocol that a policy can be reached by."""
