"""Whether the sizes of the arms contradict the intended split of the traffic."""

import math
from collections.abc import Sequence

LEVEL = 1e-3
"""The chance that a true split is ever refuted, however often one looks."""


def refutes_split(counts: Sequence[int], shares: Sequence[float]) -> bool:
    """Whether a uniform mixture of all splits makes the counts `1 / LEVEL` times as likely.

    That ratio is a martingale under the true split, so Ville's inequality gives the level.
    """
    mixture = math.lgamma(len(counts)) - math.lgamma(len(counts) + sum(counts))
    mixture += sum(math.lgamma(1 + count) for count in counts)
    intended = sum(count * math.log(share) for count, share in zip(counts, shares, strict=True))
    return mixture - intended >= -math.log(LEVEL)
