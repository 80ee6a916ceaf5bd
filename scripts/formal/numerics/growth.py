"""The index, the growth function and Phi of Vapnik and Chervonenkis, in exact integers."""

from collections.abc import Container, Hashable, Iterable, Iterator
from itertools import combinations

from formal.numerics._arguments import plain_numbers, whole

_MAX_BITS = 10**9

Members = Iterable[Hashable] | Container[Hashable]


@plain_numbers
def phi(n: int, r: int) -> int:
    """The number of subsets of at most n elements of a set of r."""
    n, r = whole("n", n, least=0), whole("r", r, least=0)
    if min(r, n * r.bit_length()) > _MAX_BITS:
        raise ValueError(f"phi({n}, {r}) is too large to write out")
    if 2 * n >= r > 0:  # the sets that are left out are fewer
        return (1 << r) - (phi(r - n - 1, r) if n < r else 0)
    total = term = 1
    for k in range(min(n, r)):
        term = term * (r - k) // (k + 1)
        total += term
    return total


def _containers(sets: Iterable[Members]) -> list[Container[Hashable]]:
    """The sets, fit to be asked many times: `in` uses up an iterator, and reads a series' index."""
    return [
        frozenset(members)  # type: ignore[arg-type]
        if isinstance(members, Iterator)
        or hasattr(members, "iloc")
        or not isinstance(members, Container)
        else members
        for members in sets
    ]


def _index(sets: list[Container[Hashable]], sample: tuple[Hashable, ...]) -> int:
    return len({tuple(x in members for x in sample) for members in sets})


def index(sets: Iterable[Members], sample: Iterable[Hashable]) -> int:
    """The number of different subsamples that the sets pick out of the sample."""
    return _index(_containers(sets), tuple(sample))


@plain_numbers
def growth_function(sets: Iterable[Members], points: Iterable[Hashable], r: int) -> int:
    """The greatest index of a sample of r of the points, or 0 if there is no such sample."""
    r = whole("r", r, least=0)
    family, listed = _containers(sets), list(points)
    if r > 0 and not listed:
        return 0
    # Repeating a point never raises the index, so distinct points are enough.
    return max(_index(family, sample) for sample in combinations(listed, min(r, len(listed))))
