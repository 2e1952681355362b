"""Policy cards, and the bench's side of a policy. Nothing here imports torch."""
