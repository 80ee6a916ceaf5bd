"""The papers' algorithms and bounds in floating point, with no need of Lean."""
