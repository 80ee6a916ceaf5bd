import numpy as np
import pytest

from formal.certify import InputError, classifier
from formal.certify.checking import parse
from formal.numerics.vc import sharp_vc_width
from formal.numerics.wasserstein import confidence_radius, risk_bounds


def clusters(rows, features, intercept=0):
    """Rows of norm below 1, nearly all of it along the first axis."""
    rng = np.random.default_rng(0)
    y = rng.choice([-1, 1], size=rows)
    x = rng.uniform(-0.3, 0.3, size=(rows, features)) / np.sqrt(features)
    x[:, 0] += 0.8 * y
    return x.round(4), y, {"coef": np.eye(features)[0], "intercept": intercept, "classes": [-1, 1]}


def test_alone_the_vc_bound_has_all_of_the_confidence(no_kernel):
    assert 0 <= float(classifier(*clusters(569, 30)).upper) - sharp_vc_width(569, 0.05, 31) < 2e-6


def test_a_choice_is_paid_for(no_kernel):
    paid = classifier(*clusters(569, 30), feature_bound=100)
    assert 0 <= float(paid.upper) - sharp_vc_width(569, 0.025, 31) < 2e-6


@pytest.mark.library
@pytest.mark.parametrize(("intercept", "allowed"), [(0, 0), (-0.1, 0.25)])
def test_a_bound_on_the_features_gives_the_best_ball(judge, intercept, allowed):
    x, y, model = data = clusters(569, 30, intercept)
    found = classifier(*data, feature_bound=1)
    expected = min(
        risk_bounds(
            *(x, y, model["coef"]),
            intercept=intercept,
            kappa=kappa,
            epsilon=confidence_radius(569, 0.025 / 40, kappa, 1, intercept_bound=allowed),
        ).upper
        for kappa in 0.5 ** np.arange(8)
    )
    assert 0 <= float(found.upper) - expected < 2e-6
    assert expected < 0.6 * sharp_vc_width(569, 0.05, 31)
    document = found.to_json(with_rows=True)
    document["inputs"]["feature_bound"] = None
    assert judge(document | parse(document).words()) == 1


@pytest.mark.library
def test_too_few_rows_give_an_empty_bound():
    found = classifier(*clusters(3, 30))
    assert (found.upper, found.status()) == (1, "empty")


def test_a_feature_bound_that_the_rows_refute():
    with pytest.raises(InputError, match=r"bound 0\.5 is false"):
        classifier(*clusters(10, 3), feature_bound=0.5)
