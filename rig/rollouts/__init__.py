"""Everything that moves the arm."""
