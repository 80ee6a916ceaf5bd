module

public import Formal.Foundation.Measure.EuclideanSpace

deprecated_module (since := "2026-12-27")
