"""Files, frames and estimators as exact columns and models. It knows nothing of Lean.

No proof covers this package, so it never guesses: it reads, or it refuses and names the option that
settles the doubt.
"""
