"""Speed, memory and endurance. docs/figures.md has the commands and their results."""
