import numpy as np
import pytest
from scipy import optimize, stats
from sklearn import metrics as sk

from formal import certify
from formal.certify import InputError


def ends(certificate, *subject, **more):
    found = certificate.finding(*subject, **more)
    return float(found.lower), float(found.upper)


def exact(hits, size, level=0.05):
    return pytest.approx(tuple(stats.binomtest(hits, size).proportion_ci(1 - level)), abs=1e-4)


def columns(counts):
    return zip(*(cell for cell, count in counts.items() for _ in range(count)), strict=True)


CONFUSION = {(1, 1): 2508, (1, 0): 1338, (0, 1): 718, (0, 0): 11717}


@pytest.mark.parametrize(
    ("metric", "hits", "size"),
    [
        ("accuracy", 14225, 16281),
        ("recall", 2508, 3846),
        ("precision", 2508, 3226),
        ("specificity", 11717, 12435),
        ("fpr", 718, 12435),
        ("npv", 11717, 13055),
    ],
)
def test_one_rate_is_clopper_and_pearsons(no_kernel, metric, hits, size):
    assert ends(certify.metrics(*columns(CONFUSION), metrics=[metric]), metric) == exact(hits, size)


def test_the_estimates_are_scikit_learns(no_kernel):
    rng = np.random.default_rng(0)
    y = rng.integers(0, 3, 500)
    guess, score = np.where(rng.random(500) < 0.7, y, 1), rng.beta(1 + 3 * (y == 2), 2).round(1)
    names = ["accuracy", "f1", "auc", "brier"]
    found = certify.metrics(y, guess, scores=score, positive=2, metrics=names)
    assert [float(each.estimate) for each in found.findings] == pytest.approx(
        [
            sk.accuracy_score(y, guess),
            sk.f1_score(y == 2, guess == 2),
            sk.roc_auc_score(y == 2, score),
            sk.brier_score_loss(y == 2, score),
        ]
    )
    assert all(each.lower < each.estimate < each.upper for each in found.findings)


def test_a_gap_is_nearly_the_projection_of_fishers_region(no_kernel):
    rows = {("a", 1, 1): 641, ("a", 1, 0): 873, ("b", 1, 1): 282, ("b", 1, 0): 999}
    groups, y, guess = columns(rows)
    found = certify.metrics(y, guess, groups=groups, metrics=["recall"], reference="b")
    cut = np.exp(-stats.chi2.isf(0.05 * 3 / 4 / 2, 4) / 2)
    least = optimize.minimize_scalar(
        lambda t: stats.beta.ppf(cut**t, 641, 874) - stats.beta.isf(cut ** (1 - t), 283, 999),
        bounds=(0, 1),
    ).fun
    assert least - 0.003 < ends(found, "recall", "a", "b")[0] <= least
    assert ends(found, "recall") == exact(923, 2795, 0.05 / 4)


def test_each_class_shares_by_the_classes_that_its_own_column_has(no_kernel):
    rows = {("cat", "cat"): 50, ("dog", "dog"): 30, ("dog", "cat"): 10, ("eel", "cat"): 5}
    found = certify.metrics(*columns(rows))
    assert ends(found, "recall", label="dog") == exact(30, 40, 0.05 / 3 / 3)
    assert ends(found, "precision", label="cat") == exact(50, 65, 0.05 / 3 / 2)
    assert ends(found, "precision", label="eel") == (0, 1)
    assert found.finding("precision", label="eel").estimate is None


@pytest.mark.library
@pytest.mark.parametrize(
    ("rows", "options"),
    [
        # The reference has no positives, a group has one row, and a class is never predicted.
        ({(10, "a", "a", "b"): 9, (9, "b", "b", "b"): 4, (11, "c", "a", "a"): 1}, {}),
        # There is one group, and the positive class is missing.
        ({("x", 0, 0, 0): 5}, {"metrics": ["f1", "fpr", "auc", "brier"], "scores": [0.25] * 5}),
    ],
)
def test_the_kernel_accepts_missing_classes_and_empty_denominators(rows, options):
    groups, y, guess, old = columns(rows)
    found = certify.metrics(y, guess, groups=groups, baseline=old, **options)
    assert {each.versus for each in found.findings} <= {None, "9", "baseline"}
    empty = [each for each in found.findings if each.estimate is None and each.versus is None]
    assert {(each.lower, each.upper) for each in empty} == {(0, 1)}


def test_requirements_add_their_metric_and_judge_the_bounds(no_kernel):
    rows = {("a", 1, 1, 0): 90, ("a", 1, 0, 0): 10, ("b", 1, 1, 1): 50, ("b", 1, 0, 0): 50}
    groups, y, guess, old = columns(rows)
    rules = ["recall>=0.6", "recall[*]>=0.45", "gain(recall)>0", "|gap(recall)|<=0.45"]
    found = certify.metrics(y, guess, groups=groups, baseline=old, metrics=["f1"], require=rules)
    assert [(rule.text, each.group) for rule, each in found.unmet()] == [
        ("recall[*]>=0.45", "b"),
        ("|gap(recall)|<=0.45", "b"),
    ]


def test_a_group_may_be_named_as_the_baseline_is(no_kernel):
    y, groups = [1, 0] * 100, ["baseline"] * 100 + ["z"] * 100
    rules = ["gain(accuracy)>0", "gap(accuracy)>0"]
    found = certify.metrics(y, y, groups=groups, baseline=[1] * 200, metrics="fpr", require=rules)
    assert [(rule.text, each.group) for rule, each in found.unmet()] == [("gap(accuracy)>0", "z")]


def test_a_unit_counts_once_whatever_the_order(no_kernel):
    # Half of the units have one right row. The others have nine rows, of which three are right.
    rows = [(u, 1, 1) for u in range(500)]
    rows += [(u, 1, int(i < 3)) for u in range(500, 1000) for i in range(9)]
    found, again = (
        certify.metrics(y, guess, units=units, metrics=["accuracy"])
        for units, y, guess in (zip(*each, strict=True) for each in (rows, rows[::-1]))
    )
    assert found == again
    assert (found.inputs.size(None), found.inputs.varied_units) == (1000, 500)
    lower, upper = ends(found, "accuracy")
    assert lower < 2 / 3 < upper < lower + 0.07


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"metrics": ["recal"]}, "is no metric"),
        ({"metrics": ["f1"]}, "f1 needs --positive"),
        ({"metrics": ["auc"], "positive": "yes"}, "auc needs --score"),
        ({"positive": "Yes"}, "none of the classes"),
        ({"reference": "a"}, "needs --group"),
        ({"groups": ["a", "b"], "reference": "c"}, "none of the groups"),
        ({"baseline": ["no", "no"], "metrics": ["precision"]}, "A gain over --baseline needs"),
        ({"scores": [0.5, 2], "metrics": ["brier"], "positive": "yes"}, "needs probabilities"),
        ({"groups": ["a", "b"], "units": [7, 7]}, "must be in one group"),
        ({"require": ["gain(accuracy)>0"]}, "about none of the findings"),
    ],
)
def test_a_question_that_cannot_be_answered_is_refused(no_kernel, options, message):
    with pytest.raises(InputError, match=message):
        certify.metrics(["yes", "no"], ["yes", "no"], **options)


def test_too_many_findings_are_refused_before_the_search(no_kernel):
    with pytest.raises(InputError, match="limit of"):
        certify.metrics([0, 1] * 200, [0, 1] * 200, groups=range(400))


def test_the_lots_of_units_are_not_one_draw_for_all_who_use_the_same_labels(no_kernel):
    def estimate(last):
        guesses, units = [1, 0] * 50 + [1] * last, [*np.repeat(range(50), 2), *[50] * last]
        found = certify.metrics([1] * len(units), guesses, units=units, metrics=["accuracy"])
        return float(found.findings[0].estimate)

    assert np.mean([estimate(last) for last in range(1, 31)]) == pytest.approx(26 / 51, abs=0.04)


@pytest.mark.parametrize("rule", ["fpr<=5", "|gap(recall)|<=5", "recall>=-1"])
def test_a_requirement_that_cannot_fail_is_refused(no_kernel, rule):
    with pytest.raises(InputError, match="outside the possible values"):
        certify.metrics([0, 1] * 4, [1] * 8, groups=[*"aabbaabb"], require=[rule])


def test_a_class_for_each_row_is_not_listed(no_kernel):
    truth = [f"dx{i}" for i in range(40)]
    guesses = truth[1:11] + truth[10:]
    found = certify.metrics(truth, guesses, metrics=["accuracy"])
    assert (found.findings[0].estimate, "dx" in found.text()) == (0.75, False)
    with pytest.raises(InputError, match="would list the rows"):
        certify.metrics(truth, guesses)
