"""The saved form of LightGBM's and XGBoost's models, with what Treelite leaves out of it."""

import json
import re
import struct
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from io import BytesIO
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from treelite import frontend

from formal.data.decimals import DECIMAL
from formal.data.errors import InputError, shown
from formal.data.labels import key
from formal.data.models.building import Derived, Fit
from formal.data.models.ensembles import Slot, boosted, header

_ZERO_IS_MISSING = {"4": "8", "6": "10"}
"""The values of LightGBM's `decision_type` for such a test, and those for the same test of NaN."""

_UBJSON_NUMBERS = {"i": "b", "U": "B", "I": "h", "l": "i", "L": "q", "d": "f", "D": "d"}


@dataclass(frozen=True)
class LightGBM:
    """The text that LightGBM saves."""

    text: str

    def _lines(self, name: str) -> list[str]:
        return re.findall(rf"^{re.escape(name)}(.*)$", self.text, re.MULTILINE)

    @property
    def width(self) -> int:
        """The number of its columns."""
        return int(self._lines("max_feature_idx=")[0]) + 1

    @property
    def names(self) -> list[str] | None:
        """Those of its columns, unless LightGBM made them up."""
        names = self._lines("feature_names=")[0].split(" ")
        return None if names == [f"Column_{j}" for j in range(self.width)] else names

    def fit(self, features: Sequence[Derived]) -> Fit:
        """Its trees, on these features."""
        if not self._lines("end of trees"):
            raise InputError("the LightGBM file is cut short")
        objective = (self._lines("objective=") or ["custom"])[0].split()[0]
        if objective not in ("binary", "multiclass", "multiclassova"):
            raise InputError(f"its objective {shown(objective)} is not that of a classifier")
        if "1" in self._lines("is_linear="):
            raise InputError("linear_tree is not covered. Give the model's predictions instead")
        # Treelite drops the side to which a zero goes, so a step makes it missing beforehand.
        text = re.sub(r"(?m)(?<=^decision_type=).*", _as_tests_of_nan, self.text)
        with TemporaryDirectory() as folder:
            (path := Path(folder, "model.txt")).write_text(text, encoding="utf-8")
            model = frontend.load_lightgbm_model(path)
        averaged = model.num_tree if self._lines("average_output") else 1
        slope = header(model, "sigmoid_alpha")[0] / averaged
        return Fit(boosted(model, self._slots(features)), slope)

    def _slots(self, features: Sequence[Derived]) -> list[Slot]:
        slots = [Slot(each, single=False) for each in features]
        columns, kinds = (
            " ".join(self._lines(f)).split() for f in ("split_feature=", "decision_type=")
        )
        for j, kind in set(zip(map(int, columns), kinds, strict=True)):
            if kind in _ZERO_IS_MISSING:
                slots[j] = Slot(features[j].then("replace", Fraction(0), None), single=False)
        lists = json.loads((self._lines("pandas_categorical:") or ["null"])[0]) or []
        places = sorted(map(int, re.findall(r"\d+", "".join(self._lines("[categorical_feature:")))))
        if lists and not (len(lists) == len(places) and all(map(self._owns, places, lists))):
            raise InputError(
                "LightGBM does not save which of its columns were of pandas' category type, and "
                "they may not be just its categorical features. Make all of them unordered "
                "categories of text, or give the model's predictions instead"
            )
        for j, categories in zip(places, lists, strict=False):
            feature, codes = features[j].coded(categories)
            slots[j] = Slot(feature, single=False, codes=codes, others_missing=True)
        return slots

    def _owns(self, column: int, categories: Sequence[object]) -> bool:
        """Whether the values that it saw in training show that these categories are that column's.

        Text on a column of numbers is refused with the rows. Numbers would be misread, so no other
        column may have the range that their codes would have.
        """
        seen = self._lines("feature_infos=")[0].split()
        count = len(categories)
        if any(int(code) >= count for code in re.findall(r"-?\d+", seen[column])):
            return False
        if list(categories) == list(range(count)) or not any(
            DECIMAL.fullmatch(key(str(each))) for each in categories
        ):
            return True
        tops = (re.fullmatch(r"\[\d+:(\d+)\]", each) for each in seen)
        return not any(top and count / 2 <= int(top[1]) < count for top in tops)


def _as_tests_of_nan(kinds: re.Match[str]) -> str:
    return " ".join(_ZERO_IS_MISSING.get(kind, kind) for kind in kinds[0].split())


@dataclass(frozen=True)
class XGBoost:
    """The JSON that XGBoost saves."""

    document: Any
    by_estimator: bool = False
    """Whether it is known to come from an `XGBClassifier`, which stops at its best round."""

    @property
    def width(self) -> int:
        """The number of its columns."""
        return int(self.document["learner"]["learner_model_param"]["num_feature"])

    @property
    def names(self) -> list[str] | None:
        """Those of its columns, if it has any."""
        return self.document["learner"].get("feature_names") or None

    def fit(self, features: Sequence[Derived]) -> Fit:
        """Its trees, on these features."""
        learner = self.document["learner"]
        objective, booster = learner["objective"]["name"], learner["gradient_booster"]
        if objective not in ("binary:logistic", "binary:hinge", "multi:softprob", "multi:softmax"):
            raise InputError(
                f"its objective {shown(objective)} is not that of a covered classifier"
            )
        if booster["name"] == "gblinear":
            raise InputError("gblinear is not covered. Give the model's predictions instead")
        trees = booster.get("gbtree", booster)["model"]
        slots = [Slot(each, single=True) for each in features]
        # Treelite refuses a model that has lists of categories.
        for j, stored in enumerate(trees.pop("cats", {"enc": []})["enc"]):
            if stored["values"]:
                feature, codes = features[j].coded(_categories(stored))
                slots[j] = replace(slots[j], feature=feature.requiring(closed=True), codes=codes)
        model = frontend.from_xgboost_json(json.dumps(self.document), allow_unknown_field=True)
        scores = boosted(model, slots, self._best(learner["attributes"], trees))
        return Fit(scores, 1 if objective == "binary:logistic" else None)

    def _best(self, attributes: dict[str, str], trees: Any) -> int | None:
        """How many trees count, after early stopping."""
        if "best_iteration" not in attributes:
            return None
        count: int = trees["iteration_indptr"][int(attributes["best_iteration"]) + 1]
        if count < len(trees["trees"]) and not (self.by_estimator or "scikit_learn" in attributes):
            raise InputError(
                "it was stopped early, and its later trees count for a Booster but not for an "
                "XGBClassifier. Pass or save `booster[: booster.best_iteration + 1]`"
            )
        return count


def _categories(stored: dict[str, list[int]]) -> Sequence[object]:
    if "offsets" not in stored:
        return stored["values"]
    if not all(0 <= byte < 128 for byte in stored["values"]):
        raise InputError(
            "XGBoost does not keep categories whole unless they are ASCII. Encode them in a "
            "pipeline, with OrdinalEncoder or OneHotEncoder"
        )
    return [bytes(stored["values"][a:b]).decode() for a, b in pairwise(stored["offsets"])]


def parse_ubjson(stream: BytesIO, marker: str = "") -> Any:
    """A value in the part of Universal Binary JSON that XGBoost writes."""
    marker = marker or stream.read(1).decode()
    if form := _UBJSON_NUMBERS.get(marker):
        return struct.unpack(f">{form}", stream.read(struct.calcsize(f">{form}")))[0]
    if marker == "S":
        return stream.read(parse_ubjson(stream)).decode()
    if marker == "{":
        fields = {}
        while (length := stream.read(1).decode()) != "}":
            name = stream.read(parse_ubjson(stream, length)).decode()
            fields[name] = parse_ubjson(stream)
        return fields
    if marker == "[":
        kind = stream.read(2).decode()[0] if stream.read(1) == b"$" else ""
        return [parse_ubjson(stream, kind) for _ in range(parse_ubjson(stream))]
    return {"T": True, "F": False, "Z": None}[marker]
