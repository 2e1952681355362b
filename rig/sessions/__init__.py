"""A bench, and what a person does at it."""
