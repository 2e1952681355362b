"""What can be learnt from recordings, away from the bench."""
