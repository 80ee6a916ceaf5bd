import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from formal.numerics import vc

SIZED = [
    (vc.hoeffding_width, vc.hoeffding_sample_size, (), 1),
    (vc.finite_class_width, vc.finite_class_sample_size, (1000,), 1),
    (vc.vc_width, vc.vc_sample_size, (20,), 20),
    (vc.sharp_vc_width, vc.sharp_vc_sample_size, (3,), 3),
    (vc.margin_width, vc.margin_sample_size, (1, 2, 1.5), 2),
    (vc.fixed_margin_width, vc.fixed_margin_sample_size, (1, 2, 1.5), 1),
]


def test_the_formulas():
    assert vc.hoeffding_tail(100, 0.1) == pytest.approx(math.exp(-2))
    assert vc.finite_class_tail(100, 0.2, 5, two_sided=True) == pytest.approx(10 * math.exp(-8))
    assert vc.uniform_deviation_tail(800, 0.5, math.log(7)) == pytest.approx(28 * math.exp(-25))
    assert vc.sharp_deviation_tail(200, 0.5, math.log(7)) == pytest.approx(7 * math.exp(-25))
    capacity = 2 * (math.log(500) + 1)
    assert vc.vc_width(1000, 0.1, 2) ** 2 == pytest.approx(0.008 * (capacity + math.log(40)))
    assert vc.sharp_vc_width(1000, 0.1, 2) ** 2 == pytest.approx(0.002 * (capacity + math.log(10)))
    assert vc.margin_width(1000, 0.1, 1, 3, 2) ** 2 == pytest.approx(
        0.005 * (2.25 * math.log(1000) ** 2 + math.log(10))
    )
    assert vc.fixed_margin_width(1000, 0.1, 1, 4, 3) ** 2 == pytest.approx(
        0.002 * (8 * math.log(4001) + math.log(10))
    )


def test_the_sharp_bound_doubles_on_both_sides():
    # One toss of a fair coin is always 1/2 from its mean.
    assert vc.sharp_deviation_tail(1, 0.49, 0, two_sided=True) == 1
    width = vc.sharp_deviation_width(100, 0.1, 3, two_sided=True)
    assert vc.sharp_deviation_tail(100, width, 3) == pytest.approx(0.05)


def test_nothing_overflows_at_a_trillion_samples():
    log_patterns = vc.log_growth_bound(2e12, 10**6)
    assert vc.uniform_deviation_tail(1e12, 1e-3, log_patterns) == 1
    assert vc.uniform_deviation_tail(1e12, 0.1, log_patterns) == 0
    assert 0 < 2 * vc.sharp_vc_width(1e12, 1e-300, 10**6) < vc.vc_width(1e12, 1e-300, 10**6) < 0.02
    assert vc.finite_class_width(10**12, 0.05, 10**400) < 1e-4


@given(st.floats(1e-6, 3), st.floats(1e-12, 0.999), st.sampled_from(SIZED))
def test_sample_sizes_are_the_least(epsilon, delta, bound):
    width, sample_size, arguments, least = bound
    m = sample_size(epsilon, delta, *arguments)
    assert all(width(later, delta, *arguments) <= epsilon for later in (m, m + 1, m + 5, 10 * m))
    assert m == least or width(m - 1, delta, *arguments) > epsilon


@pytest.mark.parametrize(
    ("function", "arguments", "name"),
    [
        (vc.hoeffding_tail, (0, 0.1), "m"),
        (vc.hoeffding_tail, (2.5, 0.1), "m"),
        (vc.hoeffding_tail, (math.nan, 0.1), "m"),
        (vc.hoeffding_tail, (10, 0), "epsilon"),
        (vc.finite_class_width, (10, 1, 3), "delta"),
        (vc.finite_class_width, (10, 0.1, 0), "n"),
        (vc.sharp_deviation_tail, (10, 0.1, -1), "log_patterns"),
        (vc.vc_width, (10, 0.1, 11), "m"),
        (vc.vc_width, (10, 0.1, 0), "h"),
        (vc.margin_width, (1, 0.1, 1, 1, 1), "m"),
        (vc.margin_width, (10, 0.1, 1, 1, 0), "margin"),
        (vc.vc_sample_size, (0.1, math.nan, 3), "delta"),
        (vc.vc_sample_size, (1e-200, 0.1, 3), "epsilon"),
    ],
)
def test_an_argument_out_of_range_is_named(function, arguments, name):
    with pytest.raises(ValueError, match=f"^{name} "):
        function(*arguments)
