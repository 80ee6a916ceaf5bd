module

/-! # Formal

Machine-checked machine-learning theory. This file imports every paper. -/
