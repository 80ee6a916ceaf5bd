from decimal import Decimal
from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from formal.data.decimals import canonical, exact


@given(st.integers(-(10**40), 10**40), st.integers(-300, 300), st.integers(0, 5))
def test_a_decimal_has_one_exact_spelling(digits, exponent, zeros):
    text = canonical(f"{digits}e{exponent}")
    assert Fraction(text) == digits * Fraction(10) ** exponent
    assert text == canonical(text) == canonical(f"{digits * 10**zeros}E{exponent - zeros}")
    assert text == canonical(f"{Decimal(text):f}")


def test_an_exact_number_compares_with_floats_and_prints_plainly():
    small = exact("1E-8")
    assert small < 0.15
    assert (str(small), f"{small}", f"{small:.1e}") == ("0.00000001", "0.00000001", "1.0e-8")
