"""The arms' geometry, on MuJoCo without its renderer."""
