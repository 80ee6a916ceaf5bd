"""The trees of an ensemble, from Treelite's form of it."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from types import SimpleNamespace
from typing import Any

from formal.data.errors import InputError
from formal.data.models.building import Derived, Nodes, Score, Split
from formal.data.models.classifier import MAX_DEPTH, MAX_NODES, too_large

_FIELDS = (
    "node_type cleft cright split_index default_left threshold cmp leaf_value leaf_vector "
    "leaf_vector_begin leaf_vector_end category_list category_list_begin category_list_end "
    "category_list_right_child"
)
_LEAF, _CATEGORICAL = 0, 2
_COMPARISONS: dict[int, Any] = {2: "<", 3: "<="}
_BEYOND_FLOATS = Fraction(2**1024)

Leaf = Callable[[Sequence[float]], Fraction]
"""A leaf's part of a score, from its value for each class."""


@dataclass(frozen=True)
class Slot:
    """A column of the ensemble's own input."""

    feature: Derived
    single: bool
    """Whether the library rounds it to `float32`."""
    codes: Sequence[Fraction | None] | None = None
    """Its value for each of the library's categories, if the library keeps a list of them."""
    others_missing: bool = False
    """Whether any other value then counts as missing."""

    @cached_property
    def compared(self) -> Derived:
        """What a numerical test compares."""
        return self.feature.in_floats(single=self.single)

    def among(self, categories: Sequence[int], yes: Nodes, no: Nodes, *, missing: bool) -> Nodes:
        """The tree that asks whether it is one of these, with that answer if it is missing."""
        feature, chosen = self.feature.numeric(), set(categories)
        if self.codes is None:
            feature = feature.requiring(closed=True) if feature.is_raw else feature
            values = [*map(Fraction, categories), *[None] * missing]
        elif missing and self.others_missing:
            values, yes, no = [x for k, x in enumerate(self.codes) if k not in chosen], no, yes
        else:
            values = [x for k, x in enumerate(self.codes) if k in chosen] + [None] * missing
        return [Split(feature.then("indicator", *values), "<=", Fraction(0), False), *no, *yes]


def header(model: Any, name: str) -> Any:
    """A field of the whole ensemble."""
    found = model.get_header_accessor().get_field(name)
    return found if isinstance(found, str) else found.tolist()


def tables_of(model: Any) -> Iterator[SimpleNamespace]:
    """Each tree, with a list over its nodes for each of Treelite's fields."""
    trees = [model.get_tree_accessor(k) for k in range(model.num_tree)]
    if sum(int(tree.get_field("num_nodes")[0]) for tree in trees) > MAX_NODES:
        raise too_large(f"{MAX_NODES:,} nodes")
    for tree in trees:
        yield SimpleNamespace(**{name: tree.get_field(name).tolist() for name in _FIELDS.split()})


def nodes_of(tree: Any, slots: Sequence[Slot], leaf: Leaf, node: int = 0, depth: int = 0) -> Nodes:
    """A tree in preorder. A node whose two sides are one and the same leaf becomes that leaf."""
    if depth > MAX_DEPTH:
        raise too_large(f"{MAX_DEPTH} levels in a tree")
    if tree.node_type[node] == _LEAF:
        vector = tree.leaf_vector[tree.leaf_vector_begin[node] : tree.leaf_vector_end[node]]
        return [leaf(vector or [tree.leaf_value[node]])]
    yes, no = (
        nodes_of(tree, slots, leaf, side[node], depth + 1) for side in (tree.cleft, tree.cright)
    )
    if len(yes) == 1 and yes == no:
        return yes
    slot: Slot = slots[tree.split_index[node]]
    left = bool(tree.default_left[node])
    if tree.node_type[node] == _CATEGORICAL:
        listed = tree.category_list[tree.category_list_begin[node] : tree.category_list_end[node]]
        if tree.category_list_right_child[node]:
            yes, no, left = no, yes, not left
        return slot.among(listed, yes, no, missing=left)
    if math.isinf(threshold := tree.threshold[node]):  # it parts the missing values from the rest
        threshold = _BEYOND_FLOATS if threshold > 0 else -_BEYOND_FLOATS
    return [
        Split(slot.compared, _COMPARISONS[tree.cmp[node]], Fraction(threshold), left),
        *yes,
        *no,
    ]


def boosted(model: Any, slots: Sequence[Slot], trees: int | None = None) -> list[Score]:
    """The margin of each class, or the one margin of two classes, from the first so many trees."""
    if header(model, "num_target") != [1]:
        raise InputError("it has several targets. Pass a classifier of one")
    (count,) = header(model, "num_class")
    scores = [Score(Fraction(each)) for each in header(model, "base_scores")[:count]]
    for owner, tree in zip(header(model, "class_id")[:trees], tables_of(model), strict=False):
        for k in range(count) if owner < 0 else [owner]:
            scores[k].trees.append(nodes_of(tree, slots, entry(k if owner < 0 else 0)))
    return scores


def entry(k: int) -> Leaf:
    """The leaf's value for the class `k`."""
    return lambda values: Fraction(values[k])
