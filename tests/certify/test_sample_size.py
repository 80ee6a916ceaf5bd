import json

import pytest

from formal import certify
from formal.certify import InputError
from formal.certify.kinds.sample_size import SampleSizeInputs, search
from formal.numerics import vc


def found(epsilon="0.05", confidence="0.95", **size):
    return search(SampleSizeInputs.of(epsilon=epsilon, confidence=confidence, **size))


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
        {"epsilon": "1e-20", "confidence": "1e-400", "vc_dim": 10**50, "two_sided": True},
        {"epsilon": "0.5", "confidence": "1e-400", "hypotheses": 1},
        {"epsilon": "1e400", "vc_dim": 7},
        # 1 - exp(-2), rounded down: the bound holds at 100 draws by a hair.
        {"epsilon": "0.1", "confidence": "0.86466471676338730810600050502751", "hypotheses": 1},
    ],
)
def test_the_kernel_accepts_extreme_sizes(judge, inputs):
    assert judge(found(**inputs).to_json()) == 0


def test_a_near_tie_is_decided():
    below, above = (f"0.8646647167633873081060005050275{digit}" for digit in "12")
    assert [found("0.1", each, hypotheses=1).upper for each in (below, above)] == ["100", "101"]


@pytest.mark.library
def test_tampering(tamper):
    changes = [
        ("upper", "26613", 1),
        ("upper", "0", 1),
        ("upper", "30000", 0),
        ("upper", "26614.5", 2),
        ("lower", "26615", 1),
        ("lower", "-1", 2),
        ("inputs.epsilon", "0.04999", 1),
        ("inputs.epsilon", "0.06", 1),  # still enough, but no longer the least
        ("inputs.confidence", "0.96", 1),
        ("inputs.vc_dim", 4, 1),
        ("inputs.vc_dim", 0, 2),
        ("inputs.hypotheses", 3, 2),
        ("inputs.two_sided", True, 1),
        ("inputs.two_sided", "no", 2),
    ]
    tamper(found(vc_dim=3), changes)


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
    assert "empty of content" in str(found("1.5", hypotheses=5))
    assert "empty of content" not in str(found("0.5", hypotheses=5))


@pytest.mark.library
def test_the_command(command):
    result = command("certify sample-size --epsilon 0.05 --hypotheses 1 --two-sided --json")
    assert result.exit_code == 0
    document = json.loads(result.stdout)
    assert (document["lower"], document["upper"]) == ("738", "738")
    assert document == certify.sample_size(0.05, hypotheses=1, two_sided=True).to_json()
    assert command("certify sample-size --epsilon 0.05").exit_code == 2
