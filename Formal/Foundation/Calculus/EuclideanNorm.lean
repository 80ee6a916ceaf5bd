module

public import Formal.Foundation.Linear.EuclideanNorm

deprecated_module (since := "2026-12-27")
