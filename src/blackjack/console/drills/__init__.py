"""The drills, as flows."""
