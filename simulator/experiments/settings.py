"""The settings of an experiment, and their TOML form."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from os import PathLike
from pathlib import Path
from typing import Any

import tomli_w

from advisor.catalog import Catalog
from advisor.catalog.schema.toml_text import read_toml
from advisor.errors import AdvisorError, unknown_name
from advisor.frontends.catalogs import CatalogSource, open_catalog
from advisor.language.model.client import Model
from advisor.policies import Policy
from advisor.policies.plug_ins import spec_of
from advisor.retrieval import Ranker
from simulator.experiments.real_users import Interactions
from simulator.users import Manner
from simulator.users.kinds import UserKind
from simulator.users.recorded import RECORDED_USERS

MOST_CONVERSATIONS = 10_000_000
_MINIMUMS = {
    "users": 1,
    "conversations": 1,
    "patience": 1,
    "seed": 0,
    "first_user": 0,
    "warm_up": 0,
}
_CHANCES = ("volunteer", "mishear", "drift")
_TABLES = ("history", "targets")


@dataclass(frozen=True, kw_only=True)
class Experiment:
    """Everything that decides the result of `compare_policies`.

    Attributes:
        policies: The policies to compare: built-in names, `module:name`s or objects. A dict gives
            them labels of your choice.
        catalog: A `Catalog`, a file or a name. The default is the demo.
        schema: A schema file for the catalog.
        attributes: The columns to ask about. By default they are inferred.
        ranker: Orders the matches under every policy: a `module:name` or an object.
        user_kind: The kind of simulated user: a built-in name, a `module:name` or a class.
        targets: Real users, in place of that kind: a table of users and items, each row of which is
            a conversation in which that user wants that item.
        history: A table of the items that the real users chose before.
        columns: The headers of those two tables, by role.
        accept: What a real user takes: only the "target", or "any" later target of theirs that fits
            what was said.
        users: How many users there are.
        conversations: How many conversations each user has.
        seed: Decides all that is random.
        first_user: The number of the first user. The others follow on from it.
        warm_up: How many other users a policy may learn from beforehand.
        patience: How many replies a user makes before giving up.
        volunteer: The chance, in each reply, of stating each wish unasked.
        mishear: The chance that a wish reaches the advisor as another value.
        drift: The chance, before each conversation, that the taste for each attribute changes.
        text: Whether users type English instead of sending moves.
        model: A language model that reads their English.

    Raises:
        AdvisorError: If a setting is out of range, or does not go with another.
    """

    policies: Sequence[str | Policy] | Mapping[str, str | Policy] = ("adaptive", "paper")
    catalog: CatalogSource = None
    schema: str | PathLike[str] | None = None
    attributes: Sequence[str] | None = None
    ranker: str | Ranker | None = None
    user_kind: UserKind = "goal"
    targets: Interactions | None = None
    history: Interactions | None = None
    columns: Mapping[str, str] | None = None
    accept: str = "target"
    users: int = 100
    conversations: int = 20
    seed: int = 0
    first_user: int = 0
    warm_up: int = 30
    patience: int = 15
    volunteer: float = 0.0
    mishear: float = 0.0
    drift: float = 0.0
    text: bool = False
    model: Model | None = None

    def __post_init__(self) -> None:
        for name, least in _MINIMUMS.items():
            value = getattr(self, name)
            is_in_range = type(value) is int and value >= least
            self._require(name, is_in_range, f"a whole number from {least}")
        for name in _CHANCES:
            value = getattr(self, name)
            self._require(name, isinstance(value, int | float) and 0 <= value <= 1, "from 0 to 1")
        is_list = isinstance(self.policies, list | tuple | Mapping) and len(self.policies) > 0
        self._require("policies", is_list, "a list of one or more")
        are_distinct = len(self.named_policies) == len(self.policies)
        self._require("policies", are_distinct, "named differently, as by the keys of a dict")
        self._require("attributes", isinstance(self.attributes, list | tuple | None), "a list")
        is_catalog = isinstance(self.catalog, str | PathLike | Catalog | None)
        self._require("catalog", is_catalog, "a path")
        is_kind = isinstance(self.user_kind, str) or callable(self.user_kind)
        self._require("user_kind", is_kind, "a name or a class")
        self._require("text", isinstance(self.text, bool), "true or false")
        self._require("model", self.text or self.model is None, "left out without --text")
        self._check_real_users()
        if self.targets is None:  # otherwise the size is known only once they are read
            self.check_size()

    def _require(self, name: str, holds: bool, what: str) -> None:
        if not holds:
            raise AdvisorError(f"{name} must be {what}, not {getattr(self, name)!r}.")

    def _check_real_users(self) -> None:
        is_known = isinstance(self.accept, str) and self.accept in RECORDED_USERS
        self._require("accept", is_known, " or ".join(RECORDED_USERS))
        self._require("columns", isinstance(self.columns, Mapping | None), "a dict")
        if self.targets is not None:
            is_default = self.user_kind == Experiment.user_kind
            self._require("user_kind", is_default, "left out with --targets")
        elif self.history is not None or self.columns or self.accept != Experiment.accept:
            raise AdvisorError(
                "--history, --column and --accept are about real users. "
                "Give --targets too: a table of users and the items that they want."
            )

    def check_size(self) -> None:
        """Raise if the run's figures would not fit in memory."""
        size = self.users * self.conversations * len(self.policies)
        if size > MOST_CONVERSATIONS:
            raise AdvisorError(
                "users × conversations × policies must be at most "
                f"{MOST_CONVERSATIONS:,}, not {size}."
            )

    @classmethod
    def on_targets(cls, targets: Interactions, **settings: Any) -> "Experiment":
        """Make an experiment with real users, which runs every target unless it is limited.

        Args:
            targets: A table of users and the items that they want: a file, a DataFrame or `Events`.
            **settings: Other fields, such as `history` and `catalog`. `users` and `conversations`
                limit the run.
        """
        every: dict[str, Any] = dict.fromkeys(("users", "conversations"), MOST_CONVERSATIONS)
        return cls(targets=targets, **(every | settings))

    @property
    def named_policies(self) -> dict[str, str | Policy]:
        """The policies by their label in reports."""
        if isinstance(self.policies, Mapping):
            return dict(self.policies)
        return {p if isinstance(p, str) else _class_of(p).__name__: p for p in self.policies}

    @property
    def manner(self) -> Manner:
        """The settings that hold for users of every kind."""
        return Manner(self.patience, self.volunteer, self.mishear, self.text)

    @property
    def user_numbers(self) -> range:
        """The numbers of the users who take part."""
        return range(self.first_user, self.first_user + self.users)

    def load_catalog(self) -> Catalog:
        """Return the catalog, opened with the experiment's schema and attributes."""
        if isinstance(self.catalog, Catalog):
            return self.catalog
        given = str(self.catalog) if self.catalog else None
        return open_catalog(given, attributes=self.attributes, schema=self.schema)

    def to_toml(self) -> str:
        """Return the settings as TOML, which `from_toml` reads.

        An object is written as its class and settings, and a loaded catalog as its file.
        """
        plain = {field.name: getattr(self, field.name) for field in fields(self)}
        specs = {name: spec_of(policy) for name, policy in self.named_policies.items()}
        plain["user_kind"] = spec_of(self.user_kind)
        plain["ranker"] = self.ranker and spec_of(self.ranker)
        plain["model"] = self.model and spec_of(self.model)
        plain["policies"] = list(specs) if list(specs) == list(specs.values()) else specs
        plain |= self._catalog_settings()
        plain |= {name: _table_setting(getattr(self, name)) for name in _TABLES}
        del plain["accept" if self.targets is None else "user_kind"]
        return tomli_w.dumps({name: value for name, value in plain.items() if value is not None})

    def _catalog_settings(self) -> dict[str, Any]:
        """Return the catalog's settings, with paths that work from any folder."""
        plain: dict[str, Any] = {"schema": self.schema and str(Path(self.schema).resolve())}
        if isinstance(self.catalog, Catalog):
            plain["catalog"] = self.catalog.source or None
            plain["attributes"] = list(self.catalog.weights)
        elif self.catalog is not None:
            file = Path(self.catalog).expanduser()
            plain["catalog"] = str(file.resolve() if file.exists() else self.catalog)
        return plain

    @classmethod
    def from_toml(cls, path: str | PathLike[str]) -> "Experiment":
        """Read an experiment from a settings file.

        Args:
            path: The TOML file. Relative paths in it are taken from its folder.

        Raises:
            AdvisorError: If the file cannot be read, or has an unknown or a bad setting.
        """
        try:
            plain = read_toml(path)
        except (OSError, ValueError) as error:
            raise AdvisorError(
                f"Cannot read {path}: {error}. Give a settings.toml that --out wrote."
            ) from error
        known = [field.name for field in fields(cls)]
        for name in plain.keys() - known:
            raise unknown_name(f"{path} has an unknown setting", name, known)
        for name in ("catalog", "schema", *_TABLES):
            given = plain.get(name)
            if isinstance(given, str) and (
                Path(given).suffix or (Path(path).parent / given).is_file()
            ):
                plain[name] = Path(path).parent / given
        return cls(**plain)


def _table_setting(table: Interactions | None) -> str | None:
    """Return a table's full path, or "..." for one that is only in memory."""
    if isinstance(table, str | PathLike):
        return str(Path(table).resolve())
    return None if table is None else "..."


def _class_of(policy: object) -> type:
    return policy if isinstance(policy, type) else type(policy)
