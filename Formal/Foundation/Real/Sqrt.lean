module

public import Formal.Foundation.Calculus.Sqrt

deprecated_module (since := "2026-12-27")
