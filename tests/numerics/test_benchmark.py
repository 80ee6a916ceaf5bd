from formal.numerics.benchmark import speedups


def test_each_function_is_timed_against_its_baseline():
    best_arm, wasserstein, step = speedups(arms=3, samples=5)
    assert (best_arm.baseline, wasserstein.baseline) == (
        "nested brentq",
        "HiGHS on (10a) and (10b)",
    )
    assert "3 Bernoulli arms" in best_arm.name
    assert ("TrackAndStop" in step.name, step.baseline) == (True, "nested brentq")
    assert "5 samples" in wasserstein.name
