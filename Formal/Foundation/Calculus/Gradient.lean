module

public import Formal.Foundation.Linear.Gradient

deprecated_module (since := "2026-12-27")
