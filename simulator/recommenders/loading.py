"""Loading of recommenders by name. The built-in ones load just as a user's own do."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import partial
from inspect import Parameter, isclass, isfunction, signature
from typing import Any

import numpy as np

from advisor.catalog import Catalog
from advisor.errors import AdvisorError
from advisor.policies.plug_ins import import_named
from simulator.arrays import Floats, Ints
from simulator.datasets import Event, Events
from simulator.recommenders.recommender import Query, Recommender

RECOMMENDERS = {
    "popular": "simulator.recommenders.popular:Popular",
    "random": "simulator.recommenders.random:RandomRecommender",
    "bias": "simulator.recommenders.bias:Bias",
    "rules": "simulator.recommenders.rules:AssociationRules",
    "cf": "simulator.recommenders.cf:ItemBased",
    "weights": "simulator.recommenders.weights:InterpolationWeights",
    "mf": "simulator.recommenders.mf:MatrixFactorization",
    "follows": "simulator.recommenders.follows:Follows",
    "advisor": "simulator.recommenders.advisor:AdvisorRecommender",
}


def load_recommender(
    spec: str | Recommender, *, seed: int = 0, catalog: Catalog | None = None
) -> Recommender:
    """Make a recommender from its name or class, or copy the one given.

    Args:
        spec: A name in `RECOMMENDERS` or a `module:name`, maybe with settings, as in
            `mf(factors=50)`; or a class or an object.
        seed: Passed to a class that has a parameter `seed`.
        catalog: Passed to a class that has a parameter `catalog`.

    Returns:
        The recommender, with every method of the protocol, and with its results checked.

    Raises:
        AdvisorError: If it is unknown, cannot be made, or lacks `fit` or `score`.
    """
    made: Any = import_named(spec, "recommender", RECOMMENDERS) if isinstance(spec, str) else spec
    if isclass(made) or isfunction(made) or isinstance(made, partial):
        wanted = signature(made).parameters
        if "catalog" in wanted and catalog is None and wanted["catalog"].default is Parameter.empty:
            raise AdvisorError(f"The recommender {spec} needs to know the items. Give --catalog.")
        supplied = {"seed": seed, "catalog": catalog}
        unset = wanted.keys() - getattr(made, "keywords", {})
        try:
            made = made(**{key: supplied[key] for key in supplied if key in unset})
        except TypeError as error:
            raise AdvisorError(f"Cannot make the recommender {name_of(spec)}: {error}.") from error
    else:
        made = deepcopy(made)
    for method in ("fit", "score"):
        if not callable(getattr(made, method, None)):
            raise AdvisorError(f"{name_of(spec)} is not a recommender: give it a {method} method.")
    return _CheckedRecommender(made, name_of(spec))


def has_observe(loaded: Recommender) -> bool:
    """Return whether a recommender has an `observe` of its own, and so learns after `fit`."""
    inner = loaded.inner if isinstance(loaded, _CheckedRecommender) else loaded
    return getattr(type(inner), "observe", Recommender.observe) is not Recommender.observe


def names_of(specs: Sequence[str | Recommender]) -> list[str]:
    """Return a name for each recommender in a report. A repeated name gets "#2" and so on."""
    if isinstance(specs, str | Mapping) or not specs:
        raise AdvisorError("Give the recommenders as a list of one or more.")
    names = [name_of(spec) for spec in specs]
    return [
        f"{name} #{earlier + 1}" if (earlier := names[:at].count(name)) else name
        for at, name in enumerate(names)
    ]


def name_of(spec: str | Recommender) -> str:
    """Return the name that was given, or else the name of the class."""
    return spec if isinstance(spec, str) else getattr(spec, "__name__", type(spec).__name__)


@dataclass
class _CheckedRecommender:
    """A wrapper that checks a recommender's results, and supplies its optional methods."""

    inner: Recommender
    name: str
    item_count: int = 0

    def fit(self, history: Events) -> None:
        """Fit the recommender, and note how many items there are."""
        self.item_count = len(history.item_ids)
        self.inner.fit(history)

    def score(self, query: Query) -> Floats:
        """Return the scores, or raise unless there is one for each item."""
        return self._check_shape(
            self.inner.score(query), self.item_count, "score", "each of history.item_ids"
        )

    def predict(self, user: int, items: Ints) -> Floats:
        """Return the predictions, or NaNs from a recommender that makes none."""
        predict = getattr(type(self.inner), "predict", Recommender.predict)
        return self._check_shape(
            predict(self.inner, user, items), len(items), "predict", "each item asked for"
        )

    def observe(self, event: Event) -> None:
        """Pass the event on, if the recommender has an `observe`."""
        getattr(type(self.inner), "observe", Recommender.observe)(self.inner, event)

    def _check_shape(self, figures: object, count: int, method: str, each: str) -> Floats:
        array = np.asarray(figures)
        if array.shape != (count,):
            gave = f"{array.size} numbers" if array.ndim else f"a {type(figures).__name__}"
            raise AdvisorError(
                f"{self.name}.{method} gave {gave}, not {count}. Return one number for {each}."
            )
        return array.astype(np.float64)  # a copy, which the caller may change
