module

public import Formal.Foundation.Order.Sign

deprecated_module (since := "2026-12-27")
