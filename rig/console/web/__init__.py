"""Pages in a browser: their server, and the operator's console at the bench."""
