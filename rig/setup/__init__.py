"""Commands that set a bench up, and find out what is wrong with one."""
