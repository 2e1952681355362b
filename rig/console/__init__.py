"""What the operator sees and presses. It shows and collects choices, and decides nothing."""
