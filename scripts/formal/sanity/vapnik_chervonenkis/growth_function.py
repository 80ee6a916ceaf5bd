"""Checks of the growth dichotomy, by counting over small classes."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from itertools import combinations, count, product

from formal.lean.terms import indexed, listed
from formal.numerics.growth import growth_function, index, phi
from formal.sanity.check import Check, Context, Paper, Trial, at_most, equal
from formal.sanity.vapnik_chervonenkis.plots import plot_growth_function

NAMESPACE = "VapnikChervonenkis.GrowthFunction"


@dataclass(frozen=True)
class _Class:
    """A nonempty class of subsets of `range(points)`."""

    points: int
    sets: list[tuple[int, ...]]

    def growth(self, r: int) -> int:
        return growth_function(self.sets, range(self.points), r)

    def first_failure(self) -> int:
        return next(r for r in count() if self.growth(r) != 2**r)

    def lean_tests(self) -> str:
        return listed(
            f"fun x : Fin {self.points} => ({list(members)} : List Nat).contains x.val"
            for members in self.sets
        )


def _rays(points: int) -> _Class:
    return _Class(points, [tuple(range(k)) for k in range(points + 1)])


def _classes(context: Context, random: int) -> Iterator[_Class]:
    yield _Class(3, [()])
    yield _rays(5)
    for size in (2, 4):
        yield _Class(4, [s for k in range(size + 1) for s in combinations(range(4), k)])
    for _ in range(random):
        points = context.integer(1, 6)
        rows = context.rng.random((context.integer(1, 24), points)) < context.rng.random()
        yield _Class(points, [tuple(x for x in range(points) if row[x]) for row in rows])


def _samples(context: Context, random: int) -> Iterator[tuple[_Class, list[int]]]:
    for family in _classes(context, random):
        yield family, list(range(family.points))
        yield family, context.rng.integers(family.points, size=context.integer(0, 7)).tolist()


@cache
def _recurrence(n: int, r: int) -> int:
    return 1 if n == 0 or r == 0 else _recurrence(n, r - 1) + _recurrence(n - 1, r - 1)


def _arguments(context: Context) -> Iterator[tuple[int, int]]:
    yield from product(range(4), repeat=2)
    for _ in range(context.trials):
        yield context.integer(0, 12), context.integer(0, 60)


def _closed_form(context: Context, form: Callable[[int, int], int] = phi) -> Iterator[Trial]:
    for n, r in _arguments(context):
        yield equal(_recurrence(n, r), form(n, r) if r > n else 2**r, n=n, r=r)


def _polynomial(context: Context, constant: int = 1) -> Iterator[Trial]:
    for n, r in _arguments(context):
        if n > 0 and r > 0:
            yield at_most(_recurrence(n, r), r**n + constant, n=n, r=r)


def _index(context: Context) -> Iterator[Trial]:
    for family, x in _samples(context, context.trials):
        yield at_most(index(family.sets, x), 2 ** len(x), sets=family.sets, sample=x)


def _subsample(context: Context) -> Iterator[Trial]:
    for family, x in _samples(context, context.trials):
        for n in range(1, len(x) + 1):
            if index(family.sets, x) >= phi(n, len(x)):
                best = max(index(family.sets, part) for part in combinations(x, n))
                yield equal(best, 2**n, sets=family.sets, sample=x, n=n)


def _strictly_below_phi(context: Context) -> Iterator[Trial]:
    for family, x in _samples(context, context.trials):
        if (n := family.first_failure()) < len(x):
            yield at_most(index(family.sets, x) + 1, phi(n, len(x)), sets=family.sets, sample=x)


def _growth(context: Context, bound: Callable[[int, int], int]) -> Iterator[Trial]:
    for family in _classes(context, context.trials):
        n = family.first_failure()
        for r in range(family.points + 2):
            yield at_most(family.growth(r), bound(n, r), sets=family.sets, n=n, r=r)


def _ray_growth(_: Context) -> Iterator[Trial]:
    for r in range(9):
        yield equal(_rays(8).growth(r), r + 1, r=r)


def _lean_phi(context: Context) -> Iterator[Trial]:
    # The recurrence takes about Phi(n, r) steps, so the arguments stay small.
    table = context.session.evaluate(f"fun (n : Fin 8) (r : Fin 14) => {NAMESPACE}.Phi n r")
    for n, r in product(range(8), range(14)):
        yield equal(table[n][r], phi(n, r), n=n, r=r)


def _lean_index(context: Context) -> Iterator[Trial]:
    for family, x in _samples(context, context.costly_trials):
        sample = indexed(f"({point} : Fin {family.points})" for point in x)
        value = context.session.evaluate(f"{NAMESPACE}.computeIndex {family.lean_tests()} {sample}")
        yield equal(value, index(family.sets, x), sets=family.sets, sample=x)


def _lean_growth(context: Context) -> Iterator[Trial]:
    for family in _classes(context, context.costly_trials):
        values = context.session.evaluate(
            f"(List.range 4).map ({NAMESPACE}.computeGrowthFunction {family.lean_tests()})"
        )
        for r, value in enumerate(values):
            yield equal(value, family.growth(r), sets=family.sets, r=r)


PAPER = Paper(
    NAMESPACE,
    [f"Formal.{NAMESPACE}.Evaluation"],
    [
        Check("theorem", "index_le_two_pow", "the index is at most 2^r", _index),
        Check("theorem", "Phi_eq_sum_choose", "the recurrence against binomials", _closed_form),
        Check(
            "control",
            "Phi_eq_sum_choose",
            "the printed summand C(r, n)",
            partial(_closed_form, form=lambda n, r: (n + 1) * math.comb(r, n)),
        ),
        Check("theorem", "Phi_le_pow_add_one", "Phi(n, r) <= r^n + 1", _polynomial),
        Check(
            "control",
            "Phi_le_pow_add_one",
            "the printed strict bound",
            partial(_polynomial, constant=0),
        ),
        Check("theorem", "exists_shattered_subsample", "Lemma 1 by search", _subsample),
        Check("theorem", "index_lt_Phi", "the index is below Phi(n, r)", _strictly_below_phi),
        Check(
            "theorem",
            "growth_dichotomy",
            "m(r) <= r^n + 1 by counting",
            partial(_growth, bound=lambda n, r: r**n + 1),
        ),
        Check(
            "control",
            "growth_dichotomy",
            "the exponent n - 2",
            partial(_growth, bound=lambda n, r: r ** max(n - 2, 0) + 1),
        ),
        Check(
            "theorem",
            "growthFunction_le_Phi",
            "m(r) <= Phi(n - 1, r) by counting",
            partial(_growth, bound=lambda n, r: phi(n - 1, r)),
        ),
        Check("theorem", "growthFunction_rays", "the rays have m(r) = r + 1", _ray_growth),
        Check("definition", "Phi_eq_sum_choose", "Lean's Phi", _lean_phi),
        Check("definition", "computeIndex_eq", "Lean's index", _lean_index),
        Check("definition", "computeGrowthFunction_eq", "Lean's growth function", _lean_growth),
    ],
    plot_growth_function,
)
