module

public import Formal.Foundation.Statistics.BinomialTail
public import Formal.VapnikChervonenkis.Bounds.Binomial.Results

/-!
# The exact binomial interval, with its checker

One import for a file that applies `binomial_interval` to numbers, through `upperCheck` and
`lowerCheck`.
-/

public section

namespace Formal.Certificate

export Formal (upperCheck lowerCheck upperCheck_sound lowerCheck_sound)

end Formal.Certificate
