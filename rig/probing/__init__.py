"""`rig probe`: how unlike its training pictures a policy's own encoder finds each camera."""
