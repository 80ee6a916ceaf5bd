"""Build, audit and cross-check a Lean library of machine-learning theory."""
