import pytest

from formal import certify
from formal.certify import InputError
from formal.numerics import vc

pytestmark = pytest.mark.usefixtures("no_kernel")


def found(epsilon="0.05", confidence="0.95", **size):
    return certify.sample_size(epsilon, confidence, **size)


@pytest.mark.parametrize("epsilon", [0.003, 0.05, 0.9])
@pytest.mark.parametrize("size", [1, 3, 1000])
@pytest.mark.parametrize("two_sided", [False, True])
def test_the_sizes_are_those_of_the_numerics(epsilon, size, two_sided):
    finite = vc.finite_class_sample_size(epsilon, 0.05, size, two_sided=two_sided)
    infinite = vc.sharp_vc_sample_size(epsilon, 0.025 if two_sided else 0.05, size)
    assert int(found(epsilon, hypotheses=size, two_sided=two_sided).upper) == finite
    assert int(found(epsilon, vc_dim=size, two_sided=two_sided).upper) == infinite


@pytest.mark.library
@pytest.mark.parametrize(
    "inputs",
    [
        {"epsilon": "1e-45", "confidence": f"0.{'9' * 99}", "hypotheses": 10**400},
        {"epsilon": "1e-20", "confidence": "0.5", "vc_dim": 10**50, "two_sided": True},
        {"epsilon": "0.5", "confidence": "0.5", "hypotheses": 1},
        {"epsilon": "1e400", "vc_dim": 7},
        # 1 - exp(-2), rounded down: the bound holds at 100 draws by a hair.
        {"epsilon": "0.1", "confidence": "0.86466471676338730810600050502751", "hypotheses": 1},
    ],
)
def test_the_kernel_accepts_extreme_sizes(judge, inputs):
    assert judge(found(**inputs).to_json()) == 0


def test_a_near_tie_is_decided():
    below, above = (f"0.8646647167633873081060005050275{digit}" for digit in "12")
    assert [found("0.1", each, hypotheses=1).upper for each in (below, above)] == [100, 101]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({}, "either"),
        ({"hypotheses": 2, "vc_dim": 2}, "either"),
        ({"hypotheses": 0}, "at least 1"),
        ({"vc_dim": 2.5}, "whole"),
        ({"vc_dim": "1e999999999"}, "limit"),
        ({"vc_dim": 2, "epsilon": 0}, "epsilon"),
        ({"vc_dim": 2, "epsilon": 1e-60}, "sample size is past the limit"),
        ({"vc_dim": 2, "confidence": 95}, "confidence"),
    ],
)
def test_bad_input_is_named(arguments, cause):
    with pytest.raises(InputError, match=cause):
        certify.sample_size(**{"epsilon": 0.05} | arguments)


def test_an_empty_claim_says_so():
    assert "says nothing" in str(found("1.5", hypotheses=5))
    assert "says nothing" not in str(found("0.5", hypotheses=5))
