"""How long a user waits for each command, Python function and page."""
