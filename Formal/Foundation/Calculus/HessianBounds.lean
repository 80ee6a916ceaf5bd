module

public import Formal.Foundation.Linear.HessianBounds

deprecated_module (since := "2026-12-27")
