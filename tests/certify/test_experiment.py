import json
from fractions import Fraction

import pytest

from formal import certify
from formal.certify import InputError


def rows(**arms):
    """The two columns, from each arm's list of rewards."""
    labels = [arm for arm, rewards in arms.items() for _ in rewards]
    return labels, [reward for rewards in arms.values() for reward in rewards]


def ends(certificate, *subject):
    found = certificate.finding(*subject)
    return found.lower, found.upper


@pytest.mark.library
@pytest.mark.parametrize("once", [False, True])
def test_the_kernel_takes_rates_of_0_and_1_and_an_arm_with_no_row(once):
    found = certify.experiment(successes=[0, 400, 0, 0], trials=[400, 400, 400, 0], once=once)
    assert found.decisions == {"1": "higher", "2": "undecided", "3": "undecided"}
    assert found.finding("ratio", "1", "0").lower > 10
    assert found.finding("ratio", "1", "0").upper is None
    assert ends(found, "ratio", "2", "0") == (None, None)
    assert ends(found, "mean", "3") == (0, 1)
    assert "divided" not in found.claim().partition("arm '2'")[2]


@pytest.mark.library
def test_the_kernel_takes_a_negative_ratio():
    found = certify.experiment(
        *rows(a=[1, 3] * 200, b=[-1, -3] * 200), control="a", range=(-4, 4), once=True
    )
    lower, upper = ends(found, "ratio", "b", "a")
    assert -2 < lower < -1 < upper < 0
    assert found.decisions == {"b": "lower"}


@pytest.mark.library
def test_an_unmet_requirement_exits_with_3(command):
    result = command(
        "certify experiment --successes 120,180 --trials 1000,1000 --once --json",
        *("--require", "gap(mean)>0", "--require", "ratio>=1.4"),
    )
    assert result.exit_code == 3
    assert "do not show 'ratio>=1.4'" in json.loads(result.stdout)["notes"][0]


@pytest.mark.usefixtures("no_kernel")
class TestWithoutTheKernel:
    def test_there_is_no_ratio_to_a_mean_that_may_be_negative(self):
        found = certify.experiment(*rows(a=[-1, 1] * 50, b=[3] * 100), control="a", range=(-4, 4))
        assert ends(found, "ratio", "b", "a") == (None, None)

    def test_a_margin_that_holds_the_interval_makes_the_arms_equivalent(self):
        counts = {"successes": [50_000, 51_000], "trials": [100_000, 100_000]}
        margins = [None, "0.01", "0.03"]
        found = [certify.experiment(**counts, once=True, margin=m).decisions["1"] for m in margins]
        assert found == ["higher", "higher", "equivalent"]

    def test_the_estimated_rows_would_decide(self):
        more = certify.experiment(successes=[100, 120], trials=[1000, 1000]).estimated_rows["1"]

        def decision(share):
            n = round((1000 + more * share / 2) / 50) * 50
            grown = certify.experiment(successes=[n // 10, n * 6 // 50], trials=[n, n])
            return grown.decisions["1"]

        assert (decision(0.9), decision(1.1)) == ("undecided", "higher")

    def test_an_arm_with_no_row_takes_its_share_of_the_risk(self):
        data = rows(a=[0, 1] * 500, b=[0, 1, 1] * 300)
        two = certify.experiment(*data, control="a")
        three = certify.experiment(*data, control="a", variants=["a", "b", "c"])
        assert ends(three, "mean", "b", "a")[0] < ends(two, "mean", "b", "a")[0]
        assert "just these 3 arms" in three.assumes()[1]

    @pytest.mark.parametrize(
        ("rewards", "per_unit", "total"),
        [([2, 2, 2, 1], None, 2), ([2, 0, 3, 1], "max", 3), ([2, 0, 3, 1], "sum", 4)],
    )
    def test_a_unit_counts_once_and_is_clipped_as_a_whole(self, rewards, per_unit, total):
        options = {"control": "a", "range": (0, 4), "clip": True, "per_unit": per_unit}
        found = certify.experiment([*"aaab"], rewards, units=[*"uuuv"], **options)
        assert found.inputs.moments()[0].count == 1
        assert found.inputs.moments()[0].total == Fraction(total)
        assert "'u'" not in found.text() and '"u"' not in found.text()

    def test_the_control_is_matched_as_labels_are(self):
        found = certify.experiment([0.0, 1.0, 1.0], [0, 1, 1], control=True)
        assert [arm.count for arm in found.inputs.rewards()] == [2, 1]

    @pytest.mark.parametrize(
        ("options", "cause"),
        [
            ({"control": None}, "Give --control"),
            ({"control": "c"}, "'c' is no arm"),
            ({"rewards": [0, 1, 2, 1]}, "row 2.*--range"),
            ({"rewards": [0, 1, 2, 1], "range": (0, 1)}, "--clip"),
            ({"range": (1, 0)}, "least reward"),
            ({"range": [5]}, "least reward"),
            ({"clip": True}, "--clip needs"),
            ({"units": [*"uvvw"]}, "in two arms"),
            ({"units": [*"uuvw"]}, "--per-unit"),
            ({"per_unit": "max"}, "needs --unit"),
            ({"variants": ["a", "c"]}, "none of the --variants"),
            ({"variants": ["b", "a"], "split": [9, 1]}, "control first"),
            ({"split": [1, 1, 1]}, "--variants"),
            ({"once": True, "planned": 4}, "leave out --planned"),
            ({"margin": 2}, "for one point"),
        ],
    )
    def test_refusals(self, options, cause):
        given = {"arms": [*"aabb"], "rewards": [0, 1, 0, 1], "control": "a"}
        with pytest.raises(InputError, match=cause):
            certify.experiment(**given | options)

    def test_a_split_is_refused_only_if_it_could_hardly_give_the_counts(self):
        def with_counts(*trials):
            return certify.experiment(successes=[0, 0], trials=trials, split=[90, 10])

        assert with_counts(8950, 1050).decisions == {"1": "undecided"}
        with pytest.raises(InputError, match="'1' has 1,200, not about 1,000"):
            with_counts(8800, 1200)
