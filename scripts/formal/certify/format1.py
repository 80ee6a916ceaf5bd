"""Certificates of format 1: their fields as today's, and the words that were stored with them.

That format stored no choices, so the search makes them here. The stored bounds are then checked.
"""

from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from functools import partial
from typing import Any

from formal.certify.certificate import Certificate
from formal.certify.kinds import kind_named
from formal.certify.source import Data, Source
from formal.certify.words import percent
from formal.data.column import within_limit
from formal.data.decimals import whole
from formal.data.errors import InputError
from formal.data.record import Number, Record

_Json = Mapping[str, Any]


class _Rows(Record):
    labels: list[str]
    rows: list[list[Number]]


def migrated(document: _Json) -> Certificate:
    """Today's certificate for the fields of a file, less its words."""
    name, kind = document["kind"], kind_named(document["kind"])
    if name not in _WORDS or not isinstance(document.get("inputs"), dict):
        raise InputError("format 1 had no such certificate")
    fields = dict(document["inputs"])
    columns = {role: fields.pop(role, None) for role in kind.columns}
    cells, data = None, None
    if "model" in kind.Inputs.model_fields:
        table = _Rows.read({part: fields.pop(part, None) for part in _Rows.model_fields})
        within_limit(sum(map(len, table.rows)))
        if len({*map(len, table.rows)}) != 1 or not isinstance(fields.get("model"), dict):
            raise InputError("it needs a model, and rows that are all of one length")
        fields["model"] = fields["model"] | {"features": fields.pop("features", None)}
        if name == "optimum":
            fields["no_intercept"] = fields["model"].get("intercept") == "0"
        features = enumerate(zip(*table.rows, strict=True))
        source = Source.of_cells(
            {"label": table.labels} | {f"x{j}": [*map(str, x)] for j, x in features}
        )
        kind.summarise(kind.Inputs.read(fields), source)
        cells, data = source.cells, Data.read(dict(source.data()) | {"columns": columns})
    inputs: Any = kind.Inputs.read(fields)
    if data is None and any(columns.values()):
        rows = inputs.total if name == "risk" else sum(inputs.counts)
        classes = {"arm": inputs.labels or []} if name == "best-arm" else {}
        data = Data.of(rows=rows, columns=columns, classes=classes, sha256=None)
    if {"choices", "data"} & document.keys():
        raise InputError("format 1 had no choices and no data")
    search: Any = kind.search
    if name in ("robustness", "shift", "classifier"):
        search = partial(search, exact=True)  # a stored bound may leave no room for rounding
    found = search(inputs, cells or {}) if "choices" in kind.model_fields else {}
    choices = {"choices": found["choices"]} if found else {}
    today = {**document, **choices, "version": 2, "inputs": inputs, "data": data}
    return kind.read(today).holding(cells)


def words(certificate: Certificate) -> dict[str, object]:
    """The words that an honest file of format 1 has, given that it has been migrated."""
    claim, assumes, notes = _WORDS[certificate.kind](certificate, certificate.inputs)
    folder = (
        "Winner" if certificate.kind == "best-arm" else certificate.kind.title().replace("-", "")
    )
    theorem = f"Formal.Certificate.{folder}.sound"
    return {"claim": claim, "assumes": assumes, "notes": notes, "theorem": theorem}


_Words = tuple[str, list[str], list[str]]
_DRAWS = "The examples are independent draws from the distribution that you care about."
_ROWS = "The rows are independent draws from the true distribution."
_PRIVACY = "The certificate contains your rows and your model. Share it only as you would them."


def _weak(upper: Decimal, subject: str = "This bound") -> list[str]:
    if upper >= 1:
        return [f"{subject} is empty of content: no error rate is above 1.", _PRIVACY]
    return [f"{subject} is no better than the 0.5 of a coin toss."] * (2 * upper >= 1) + [_PRIVACY]


def _metric(given: Any) -> str:
    name = "maximum norm" if given.norm == "inf" else f"{given.norm}-norm"
    return f"Here moving a row costs the {name} of the move, and flipping its label {given.kappa}."


def _risk(found: Any, given: Any) -> _Words:
    level = percent(given.confidence)
    notes = [
        "The confidence belongs to the method: intervals made this way hold the true rate in at "
        f"least {level} of samples."
    ]
    if found.lower <= 0 and found.upper >= 1:
        notes.append("This interval is empty of content: every rate lies in it.")
    elif found.lower <= Fraction(1, 2) <= found.upper:
        notes.append("This interval holds 0.5, the error rate of a coin toss on two classes.")
    claim = (
        f"With {level} confidence, the true error rate is between {found.lower} and "
        f"{found.upper}, from {given.errors} errors in {given.total} examples."
    )
    fixed = (
        "The classifier, the number of examples and the confidence were fixed without seeing these "
        "examples."
    )
    return claim, [_DRAWS, fixed], notes


def _robustness(found: Any, given: Any) -> _Words:
    claim = (
        f"Under every distribution within Wasserstein distance {given.epsilon} of these "
        f"{found.data.rows} rows, the model's error rate is between {found.lower} and "
        f"{found.upper}. {_metric(given)}"
    )
    exact = "The model is applied to the features as they stand in these rows, in exact arithmetic."
    ball = (
        "This speaks of the ball around this sample, not of the true risk: the distribution that "
        "the rows came from is usually outside the ball. For the true risk, use `formal certify "
        "risk`, or `formal certify shift` to allow for drift."
    )
    return claim, [exact], [ball, *_weak(found.upper, "The upper bound")]


def _shift(found: Any, given: Any) -> _Words:
    claim = (
        f"With {percent(given.confidence)} confidence, from {found.data.rows} held-out rows, the "
        f"model's error rate is at most {found.upper} under every distribution within Wasserstein "
        f"distance {given.epsilon} of the true one. {_metric(given)}"
    )
    fixed = (
        "The model, any scaling of the features, the number of rows and all the options were fixed "
        "without seeing these rows."
    )
    drift = "The data cannot tell you how large a drift to expect: the radius is your choice."
    return claim, [_ROWS, fixed], [drift, *_weak(found.upper)]


def _classifier(found: Any, given: Any) -> _Words:
    claim = (
        f"With {percent(given.confidence)} confidence, the model's true error rate is at most "
        f"{found.upper}, even if it was fitted to these same {found.data.rows} rows."
    )
    assumes = [
        _ROWS,
        "The choice of features, any projection of them, the number of rows and the options were "
        "fixed without seeing the rows.",
        f"No row of the true distribution has a Euclidean norm above {given.feature_bound}. That "
        "bound, and any scaling of the features, were not taken from these rows.",
    ]
    wide = (
        "This bound covers every linear classifier at once, so on small data it is wide. `formal "
        "certify risk` on held-out rows gives a far narrower one."
    )
    return claim, assumes if given.feature_bound else assumes[:2], [wide, *_weak(found.upper)]


def _optimum(found: Any, given: Any) -> _Words:
    rivals = "with any weights and any intercept, which is not penalised"
    notes = [
        "This speaks of the fit to these rows, not of the error rate on others.",
        f"For scikit-learn's LogisticRegression, l2 is 1 / (C * {found.data.rows}).",
    ]
    if given.no_intercept:
        rivals = "that, like this one, have no intercept"
        notes.append("The model's intercept is 0. One with an intercept may do much better.")
    elif len(found.data.classes["label"]) == 1:
        notes.append("All rows have one label, so no intercept attains the infimum.")
    if found.upper >= Decimal(2).ln():
        notes.append(
            "The bound says little: even the model of all zeros is within log 2, about 0.69, of "
            "the infimum. Check l2, scale the features, or fit to a smaller tolerance."
        )
    claim = (
        f"On these {found.data.rows} rows, the model's objective is between {found.lower} and "
        f"{found.upper} above the infimum over all linear models {rivals}. The objective is the "
        f"mean log-loss plus {given.l2} / 2 times the sum of the squared weights."
    )
    meant = (
        "This is the objective that you meant to minimise: all rows count alike, the features are "
        "as they stand here, and the penalty is the one that you fitted with."
    )
    return claim, [meant], [*notes, _PRIVACY]


def _best_arm(found: Any, given: Any) -> _Words:
    level, duel, name = percent(given.confidence), found.choices, given.name
    strict, winner = given.family in ("bernoulli", "gaussian"), f"arm {found.best!r}"
    notes = [
        "The confidence belongs to the method, however often you look and however you split the "
        f"trials: in at least {level} of tests it never names a wrong arm."
    ]
    if found.best is None:
        verdict = f"At {level} confidence the stopping rule has not fired on these counts: "
        verdict += "no arm is named yet."
        notes = [*_advice(found, given), *notes]
    else:
        why = "it has the greatest true mean" if strict else "no arm has a greater true mean"
        verdict = f"With {level} confidence, {winner} is the best: {why}."
        notes += [
            "The arm may be tied for best. The chance of ever naming an arm that is not strictly "
            "the best is at most K / (K - 1) times 1 - confidence, for K arms."
        ] * (not strict)
        notes.append("It does not say by how much. The winner's average tends to flatter it.")
    between = f"is between {found.lower} and {found.upper}"
    statistic = (
        f"The statistic of {name(duel.leader)} against {name(duel.rival)} {between}, and the "
        f"threshold to pass is {duel.threshold}, to within 0.000001."
        if given.counts[duel.rival]
        else f"There is no trial of {name(duel.rival)}, so its statistic {between}."
    )
    spread = f" with the standard deviation {given.sigma}" if given.sigma else ""
    arms = enumerate(zip(given.totals, given.counts, strict=True))
    tallies = "; ".join(f"{name(arm)}, {total} in {count}" for arm, (total, count) in arms)
    assumes = [
        f"Each reward is a fresh draw from its arm's {given.family} law{spread}, which does not "
        "change over time.",
        f"These {len(given.counts)} arms are all the arms. They and the confidence were fixed "
        "before the first trial, and no trial since then is left out.",
        f"The sums of the rewards and the numbers of trials are: {tallies}.",
    ]
    return f"{verdict} {statistic}", assumes, notes


def _advice(found: Any, given: Any) -> list[str]:
    shares = enumerate(found.next_shares or [])
    split = ", ".join(f"{percent(share)} to {given.name(arm)}" for arm, share in shares)
    if found.estimated_trials:
        estimate = (
            f"An estimate, not checked: about {found.estimated_trials:,} more trials, if the "
            "averages stay as they are. It can be far off, most of all when they are close."
        )
    elif 0 in given.counts:
        estimate = "There is no estimate of the trials needed until every arm has been tried."
    else:
        estimate = (
            "There is no estimate of the trials needed: the best averages tie, or are too close or "
            "too extreme for one."
        )
    return [
        f"Advice, not checked: of the next trials, give {split}. Then look again.",
        estimate,
        "This does not show that the arms are equal. If they are, the test will probably never "
        "end, so set a budget.",
    ]


def _allocation(found: Any, given: Any) -> _Words:
    spread = f" and the standard deviation {given.sigma}" if given.sigma else ""
    claim = (
        f"For {given.family} arms with the means {', '.join(map(str, given.means))}{spread}, the "
        f"characteristic time T* is between {found.lower} and {found.upper}. Sharing the draws in "
        f"the proportions w = {', '.join(map(str, found.weights))} gives 1/c(w) <= {found.upper}, "
        "where T* is the least 1/c(w) of all proportions."
    )
    known = (
        f"The arms are {given.family} with exactly these parameters. Estimates give T* of the "
        "estimates, which can be far from the true one."
    )
    notes = [
        "T* is not a sample size, and stopping after T* draws guarantees nothing. It is the rate "
        "at which the mean number of draws must grow with log(1/delta), as the allowed chance "
        "delta of naming a wrong arm tends to 0.",
        "The lower bound is empty of content: T* is always positive.",
    ]
    return claim, [known], notes if found.lower <= 0 else notes[:1]


def _sample_size(found: Any, given: Any) -> _Words:
    size = f"at most {given.hypotheses} hypothes{'i' if given.hypotheses == 1 else 'e'}s"
    losses = "The loss lies between 0 and 1, and the class is no larger than given."
    if given.hypotheses is None:
        size = f"VC dimension at most {given.vc_dim}"
        losses = (
            "The loss is 0 or 1, the VC dimension is as given, and each member is a pointwise "
            "limit from one countable set of members, as in any countable class."
        )
    claim = (
        f"{whole(found.upper)} examples, or more, are enough for any class of {size}: with "
        f"{percent(given.confidence)} confidence, no member's true risk "
        f"{'differs from' if given.two_sided else 'exceeds'} its risk on the sample by "
        f"{given.epsilon} or more. The bound that is used proves this for no size below "
        f"{whole(found.lower)}."
    )
    notes = [
        f"The size is {'the least' if found.lower == found.upper else 'enough'} for this bound, "
        "which holds for every distribution. Fewer examples may well do for yours."
    ]
    if not given.two_sided:
        notes.append("It is one-sided: the true risk may lie far below that on the sample.")
    if given.epsilon >= 1:
        notes.append("This claim is empty of content: no two risks differ by more than 1.")
    return claim, [_DRAWS, "The class was fixed without seeing these examples.", losses], notes


_WORDS = {
    "risk": _risk,
    "robustness": _robustness,
    "shift": _shift,
    "classifier": _classifier,
    "optimum": _optimum,
    "best-arm": _best_arm,
    "allocation": _allocation,
    "sample-size": _sample_size,
}
