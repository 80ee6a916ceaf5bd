module

public import Formal.Foundation.Measure.Probability

deprecated_module (since := "2026-12-27")
