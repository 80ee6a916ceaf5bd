"""The rule that `--model` certifies is each library's own, on and beside its thresholds."""

import json
import pickle

import numpy as np
import pandas as pd
import pytest
from lightgbm import LGBMClassifier, LGBMRegressor
from scipy.sparse import csr_matrix
from sklearn.compose import make_column_transformer
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.ensemble import (
    ExtraTreesClassifier,
    GradientBoostingClassifier,
    HistGradientBoostingClassifier,
    RandomForestClassifier,
)
from sklearn.feature_selection import SelectKBest
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.model_selection import (
    FixedThresholdClassifier,
    GridSearchCV,
    TunedThresholdClassifierCV,
)
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import (
    MinMaxScaler,
    OneHotEncoder,
    OrdinalEncoder,
    RobustScaler,
    StandardScaler,
)
from sklearn.svm import SVC, LinearSVC
from sklearn.tree import DecisionTreeClassifier
from threadpoolctl import threadpool_limits
from xgboost import XGBClassifier

from formal import certify
from formal.certify import InputError
from formal.certify.kinds.metrics import modelled
from formal.data.models import read_model
from formal.data.models.classifier import Test as Question

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

NUMBERS, TEXTS = ["a", "b c", "n"], ["town", "size"]


@pytest.fixture(autouse=True)
def one_thread():
    with threadpool_limits(1):
        yield


def sample(seed, classes=2, gaps=False, rows=240):
    rng = np.random.default_rng(seed)
    x = pd.DataFrame(
        {
            "a": rng.normal(size=rows),
            "town": rng.choice(list("uvwxyz"), rows, p=[0.3, 0.3, 0.2, 0.14, 0.03, 0.03]),
            "b c": rng.normal(size=rows).round(1),
            "n": rng.integers(-1, 5, rows).astype(float),
            "size": rng.choice([2, 5, 9], rows),
        }
    )
    signal = x["a"] + x["b c"] + 2 * x["town"].isin(["u", "w"]) + (x["size"] == 5) - (x["n"] == 0)
    y = pd.qcut(signal + rng.normal(size=rows) / 2, classes, labels=False)
    for name in ["a", "n", "town"] * gaps:
        x[name] = x[name].mask(rng.random(rows) < 0.05 + 0.2 * (y == 0))
    return x, y


def tree():
    return DecisionTreeClassifier(max_depth=5, random_state=0)


def forest():
    return RandomForestClassifier(4, random_state=0)


def histogram(**options):
    return HistGradientBoostingClassifier(max_iter=5, min_samples_leaf=5, max_bins=20, **options)


def lightgbm(**options):
    few = {"min_child_samples": 5, "min_data_per_group": 5, "cat_smooth": 1, "num_leaves": 8}
    return LGBMClassifier(n_estimators=5, learning_rate=0.5, verbose=-1, n_jobs=1, **few, **options)


def xgboost(**options):
    return XGBClassifier(n_estimators=5, max_depth=3, n_jobs=1, **options)


WITH_GAPS = {
    "tree": tree,
    "forest": forest,
    "extra trees": lambda: ExtraTreesClassifier(4, max_depth=5, random_state=0),
    "histogram": histogram,
    "lightgbm": lightgbm,
    "lightgbm, zero as missing": lambda: lightgbm(zero_as_missing=True),
    "lightgbm forest": lambda: lightgbm(boosting_type="rf", subsample=0.6, subsample_freq=1),
    "xgboost": xgboost,
    "xgboost, -1 as missing": lambda: xgboost(missing=-1),
    "xgboost dart": lambda: xgboost(booster="dart", rate_drop=0.5),
}
WITHOUT_GAPS = {
    "boosting": lambda: GradientBoostingClassifier(n_estimators=5, random_state=0),
    "logistic": LogisticRegression,
    "ridge": RidgeClassifier,
    "support vectors": LinearSVC,
    "discriminant": LinearDiscriminantAnalysis,
}
MODELS = WITH_GAPS | WITHOUT_GAPS


def agrees(model, x, y, source=None):
    """Its file is certified with just the estimator's predictions. No estimator is there to ask."""
    fields = source or json.loads(json.dumps(read_model(model).model_dump(mode="json")))
    found = certify.metrics(y, model=fields, x=x, metrics=["accuracy"])
    ours = modelled.predictions(found.inputs.model, found.cells)
    assert ours == list(map(str, model.predict(x)))
    assert len(set(ours)) > 1
    return found


def near_thresholds(model, x, y):
    """Further rows, with a cell at a threshold, or at a float or a tie of floats next to it."""
    read, rng, extra = read_model(model), np.random.default_rng(0), []
    tests = {node for each in read.trees for node in each.nodes if isinstance(node, Question)}
    for test in sorted(each for each in tests if abs(each.threshold) < 1e6)[
        :: 1 + len(tests) // 25
    ]:
        column, at = read.inputs[read.derived[test.feature].input].column, float(test.threshold)
        singles = [float(np.nextafter(np.float32(at), np.float32(to))) for to in (-9, at, 9)]
        points = [at, *singles, *np.convolve(singles, [0.5, 0.5], "valid")]
        for value in (np.nextafter(each, to) for each in points for to in (-9, each, 9)):
            if not 0 < abs(value) < 1e-30:
                extra.append(x.iloc[rng.integers(len(x))].to_dict() | {x.columns[column]: value})
    return pd.DataFrame([*x.to_dict("records"), *extra]), np.resize(y, len(x) + len(extra))


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("name", MODELS)
def test_each_model_beside_its_thresholds(name, classes, no_kernel):
    x, y = sample(classes, classes, gaps=name in WITH_GAPS)
    model = MODELS[name]().fit(x[NUMBERS], y)
    agrees(model, *near_thresholds(model, x[NUMBERS], y))


def test_a_missing_value_that_training_never_saw(no_kernel):
    (x, y), (held, truth) = sample(0), sample(1, gaps=True)
    for name in ("forest", "histogram", "lightgbm", "xgboost"):
        agrees(MODELS[name]().fit(x[NUMBERS], y), held[NUMBERS], truth)


def test_a_large_tree_is_a_sum_of_small_ones(no_kernel):
    (x, _), (held, y) = sample(0, rows=2000), sample(1, rows=2000)
    found = agrees(DecisionTreeClassifier(random_state=0).fit(x[NUMBERS], y), held[NUMBERS], y)
    assert len(found.inputs.model.trees) == 3


def preparing(scaler, *encoding, **options):
    numbers = make_pipeline(SimpleImputer(add_indicator=True), scaler)
    return make_column_transformer((numbers, NUMBERS), (make_pipeline(*encoding), TEXTS), **options)


STEPS = {
    "one-hot": lambda: preparing(
        StandardScaler(), OneHotEncoder(handle_unknown="ignore"), sparse_threshold=1
    ),
    "rare": lambda: preparing(
        MinMaxScaler(),
        SimpleImputer(strategy="most_frequent", add_indicator=True),
        OneHotEncoder(handle_unknown="infrequent_if_exist", min_frequency=20, drop="first"),
        sparse_threshold=0,
    ),
    "ordinal": lambda: preparing(
        RobustScaler(),
        OrdinalEncoder(
            handle_unknown="use_encoded_value", unknown_value=-1, encoded_missing_value=9
        ),
        StandardScaler(),
    ),
    "selected": lambda: make_pipeline(
        preparing(
            StandardScaler(),
            SimpleImputer(strategy="constant", fill_value="?"),
            OneHotEncoder(handle_unknown="ignore", sparse_output=False),
        ),
        SelectKBest(k=6),
    ),
}


@pytest.mark.parametrize("name", ["boosting", "xgboost", "logistic"])
@pytest.mark.parametrize("steps", STEPS)
def test_each_model_after_a_pipeline(steps, name, no_kernel):
    (x, y), (held, truth) = sample(0, 3, gaps=True), sample(1, 3, gaps=True)
    held.loc[::7, "town"] = "unseen"
    if steps == "selected":
        x["size"], held["size"] = x["size"].map("s{}".format), held["size"].map("s{}".format)
    agrees(make_pipeline(STEPS[steps](), MODELS[name]()).fit(x, y), held, truth)


CATEGORICAL = {
    "histogram": histogram,
    "lightgbm": lightgbm,
    "xgboost": lambda: xgboost(enable_categorical=True, max_cat_to_onehot=1),
}


def categorical(x):
    return x.astype(dict.fromkeys(TEXTS, "category"))


@pytest.mark.parametrize("name", CATEGORICAL)
def test_categorical_splits(name, no_kernel):
    (x, y), (held, truth) = sample(0, gaps=True), sample(1, gaps=True)
    held = held[held["town"] != "u"].copy()  # so that pandas numbers its categories otherwise
    held.loc[::7, "town"] = "v" if name == "xgboost" else "unseen"
    model = CATEGORICAL[name]().fit(categorical(x), y)
    found = agrees(model, categorical(held), truth[held.index])
    assert "position in the model's own list" in " ".join(found.notes())


def test_categories_that_are_already_codes(no_kernel):
    x, y = sample(0, gaps=True)
    model = lightgbm().fit(x[NUMBERS], y, categorical_feature=["n"])
    agrees(model, x[NUMBERS], y)
    with pytest.raises(InputError, match=r"column 'n'.*codes of categories"):
        certify.metrics(y, model=model, x=x.assign(n=x["n"] + 0.5))
    encoder = OrdinalEncoder(handle_unknown="use_encoded_value", unknown_value=np.nan)
    steps = make_column_transformer((encoder, TEXTS), remainder="passthrough")
    agrees(make_pipeline(steps, histogram(categorical_features=[0, 1])).fit(x, y), x, y)


@pytest.mark.parametrize("positive", ["no", "yes"])
@pytest.mark.parametrize("name", ["tree", "boosting", "lightgbm", "logistic", "support vectors"])
def test_thresholds_and_searches(name, positive, no_kernel):
    x, y = sample(0)
    x, y = x[NUMBERS], y.map({0: "no", 1: "yes"})
    inner = make_pipeline(StandardScaler(), MODELS[name]())
    fixed = FixedThresholdClassifier(inner, threshold=0.4, pos_label=positive)
    agrees(GridSearchCV(fixed, {"threshold": [0.4, 0.6]}, cv=2).fit(x, y), x, y)
    if (name, positive) in (("tree", "yes"), ("logistic", "yes")):
        agrees(TunedThresholdClassifierCV(inner, cv=2).fit(x, y), x, y)


def test_votes_that_just_reach_a_threshold(no_kernel):
    x, y = sample(0)
    votes = RandomForestClassifier(10, random_state=0)
    model = FixedThresholdClassifier(votes, threshold=0.1).fit(x[NUMBERS], y)
    assert 0.1 in model.predict_proba(x[NUMBERS])[:, 1]
    agrees(model, x[NUMBERS], y)


@pytest.mark.parametrize("file", ["model.txt", "model.json", "model.ubj"])
def test_the_libraries_own_files(file, tmp_path, no_kernel):
    x, y = sample(0, 3, gaps=True)
    x, name = categorical(x), "lightgbm" if file == "model.txt" else "xgboost"
    model = CATEGORICAL[name]().fit(x, y)
    booster = model.booster_ if name == "lightgbm" else model.get_booster()
    booster.save_model(tmp_path / file)
    found = agrees(model, x, y, tmp_path / file)
    for given in (model, booster):
        assert certify.metrics(y, model=given, x=x.iloc[:, ::-1], metrics=["accuracy"]) == found
    (tmp_path / file).write_bytes((tmp_path / file).read_bytes()[:900])
    with pytest.raises(InputError, match="model cannot be"):
        read_model(tmp_path / file)


def test_early_stopping(tmp_path, no_kernel):
    x, y = sample(0)
    x, noise = x[NUMBERS], sample(1)[1]
    model = xgboost(early_stopping_rounds=3).fit(x, y, eval_set=[(x, noise)], verbose=False)
    model.save_model(tmp_path / "model.json")
    assert model.best_iteration < model.get_booster().num_boosted_rounds() - 1
    agrees(model, x, y, tmp_path / "model.json")
    with pytest.raises(InputError, match="stopped early"):
        read_model(model.get_booster())
    assert read_model(model.get_booster()[:1]) == read_model(model)


def test_a_linear_model_of_many_classes_as_json(no_kernel):
    x, y = sample(0, 3)
    model = LogisticRegression().fit(matrix := x[NUMBERS].to_numpy(), y)
    fields = {name: getattr(model, name).tolist() for name in ("coef_", "intercept_", "classes_")}
    agrees(model, matrix, y, fields)


def test_an_estimator_that_predicts_otherwise_is_refused(no_kernel):
    x, y = sample(0)
    model = tree().fit(x[NUMBERS], y)
    honest = model.predict
    model.predict = lambda rows: honest(rows) ^ (np.arange(len(rows)) == 17)
    with pytest.raises(InputError, match="1 of 240 rows, first on row 17"):
        certify.metrics(y, model=model, x=x)


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        (make_pipeline(PCA(2), tree()), r"PCA is not covered.*pipeline\[:-1\]"),
        (KNeighborsClassifier(), "KNeighborsClassifier is not covered.*predictions"),
        (SVC(kernel="linear"), "SVC votes over pairs"),
        (lightgbm(linear_tree=True), "linear_tree"),
        (LGBMRegressor(n_estimators=1, verbose=-1), "LGBMRegressor is no fitted classifier"),
        (XGBClassifier(n_estimators=1, booster="gblinear"), "gblinear"),
    ],
)
def test_what_is_not_covered_is_named(model, cause):
    x, y = sample(0, 3)
    with pytest.raises(InputError, match=cause):
        read_model(model.fit(x[NUMBERS], y))


def test_categories_that_may_be_another_columns_are_refused():
    x, y = sample(0)
    x = x[["a"]].assign(k=x["size"] % 3, r=pd.Categorical(x["size"] - 1, ordered=True))
    with pytest.raises(InputError, match="which of its columns"):
        read_model(lightgbm().fit(x, y, categorical_feature=["k"]))


def test_a_category_is_spelt_as_the_model_spells_it(no_kernel):
    x, y = sample(0)
    spaced = x.assign(town=" " + x["town"])
    model = make_pipeline(STEPS["one-hot"](), LogisticRegression())
    agrees(model.fit(spaced, y), spaced, y)
    with pytest.raises(InputError, match=r"spells this category '.', and would take ' .'"):
        agrees(model.fit(x, y), spaced, y)


def test_what_a_file_does_not_say_of_missing_values(no_kernel):
    x, y = sample(0)
    model = xgboost().fit(matrix := x[NUMBERS].to_numpy(), y)
    assert any("takes as missing" in each for each in agrees(model, matrix, y).assumes())
    with pytest.raises(InputError, match="sparse x"):
        agrees(model, csr_matrix(matrix), y)


def test_a_class_that_no_row_has_still_counts(no_kernel):
    x, y = sample(0, 3)
    model = tree().fit(x[NUMBERS], y)
    two = (y < 2) & (model.predict(x[NUMBERS]) < 2)
    found = certify.metrics(y[two], model=model, x=x[two])
    assert not any("no classes but" in each for each in found.assumes())


def test_a_subclass_is_not_saved(tmp_path):
    class Cautious(LogisticRegression):
        def predict(self, x):
            return (self.predict_proba(x)[:, 1] > 0.9).astype(int)

    x, y = sample(0)
    for model in Cautious(), FixedThresholdClassifier(make_pipeline(StandardScaler(), Cautious())):
        with pytest.raises(InputError, match="Cautious is not just as"):
            certify.save_model(model.fit(x[NUMBERS], y), tmp_path / "model.json")


def test_a_pickle_is_never_read(tmp_path):
    (tmp_path / "model.pkl").write_bytes(pickle.dumps(tree()))
    with pytest.raises(InputError, match=r"save_model.*pickle is never read"):
        read_model(tmp_path / "model.pkl")
    with pytest.raises(InputError, match="no fitted classifier"):
        read_model(tree())


def test_cells_that_the_library_refuses_are_refused(no_kernel):
    x, y = sample(0)
    steps = make_column_transformer((OneHotEncoder(), ["town"]), ("passthrough", NUMBERS))
    model = read_model(make_pipeline(steps, LogisticRegression()).fit(x, y))
    for column, value, cause in [
        ("town", "unseen", "none of the model's categories"),
        ("town", None, "missing"),
        ("a", np.nan, "missing"),
        ("a", np.inf, "not a decimal"),
    ]:
        changed = x.assign(**{column: x[column].mask(x.index == 3, value)})
        with pytest.raises(InputError, match=f"row 3, column '{column}'.*{cause}"):
            certify.metrics(y, model=model, x=changed)
    with pytest.raises(InputError, match="none of the model's classes"):
        certify.metrics(y + 1, model=model, x=x)
    with pytest.raises(InputError, match="not both"):
        certify.metrics(y, y, model=model, x=x)
    assert certify.metrics(y, model=model, x=x.drop(columns="size")).data.rows == len(x)


@pytest.mark.library
@pytest.mark.parametrize(("steps", "name"), [("rare", "logistic"), ("one-hot", "forest")])
def test_through_the_kernel(steps, name):
    x, y = sample(0, 2 + (name == "logistic"), gaps=True, rows=90)
    model = make_pipeline(STEPS[steps](), MODELS[name]()).fit(x, y)
    found = certify.metrics(y, model=model, x=x, metrics=["accuracy"])
    assert float(found.findings[0].estimate) == pytest.approx(model.score(x, y), abs=1e-3)
