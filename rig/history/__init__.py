"""What was run: the list of recordings, their episodes, and the pages that browse them."""
