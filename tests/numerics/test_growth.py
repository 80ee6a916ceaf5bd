from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from formal.numerics.growth import growth_function, index, phi


def test_phi():
    assert [phi(2, r) for r in range(6)] == [1, 2, 4, 7, 11, 16]
    with pytest.raises(ValueError, match=r"^n "):
        phi(-1, 2)


@given(st.lists(st.sets(st.integers(0, 2)), max_size=8), st.integers(0, 3), st.integers(0, 4))
def test_the_growth_function_is_the_maximum_over_sequences(sets, points, r):
    indices = [index(sets, sample) for sample in product(range(points), repeat=r)]
    assert growth_function(sets, range(points), r) == max(indices, default=0)
