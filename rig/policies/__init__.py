"""Policy cards, the process a policy runs in, and its client."""
