"""Noun phrases for a catalog's columns, for wishes, and for a whole search."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache, partial

from advisor.catalog import Catalog, Value
from advisor.catalog.kinds import HoursColumn
from advisor.language.generation.distance_words import near_phrase
from advisor.language.generation.feature_phrases import feature_of, lacking_values
from advisor.language.generation.hours_words import open_phrase
from advisor.language.generation.labels import label_words, plural
from advisor.language.generation.noun_phrases import NounModifier, noun_phrase
from advisor.language.generation.number_phrases import number_subject, span_phrase
from advisor.language.generation.phrases import count_words, join_words, quote_phrases, with_adverbs
from advisor.language.generation.wish_phrases import modifier_of
from advisor.moves import Constraint, Describe
from advisor.policies.ranges import group_range_ends, span_of
from advisor.retrieval import Search
from advisor.retrieval.filtering import filter_by_constraints

WishGroup = tuple[Constraint, ...]  # one wish: a constraint, or the two on the ends of a range
_LONGEST_TRAIT = 45  # characters


class Verbalizer:
    """The wording of one catalog's columns and wishes: "cheap Thai restaurants in Berkeley"."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.noun = catalog.contents.schema.noun
        self.nouns = plural(self.noun)
        self._modifier = lru_cache(maxsize=2048)(partial(_modifier, catalog))
        self.trait = lru_cache(maxsize=4096)(partial(_trait, catalog))

    @cached_property
    def distinguishing_columns(self) -> list[str]:
        """The columns whose values can tell two items apart, the most important first."""
        weights = self.catalog.weights
        names = (n for n, column in self.catalog.columns.items() if not column.is_situational)
        return sorted(names, key=lambda name: -weights.get(name, 0))

    @cached_property
    def major_columns(self) -> list[str]:
        """The `distinguishing_columns` that the schema does not mark as minor."""
        columns = self.catalog.columns
        return [n for n in self.distinguishing_columns if not columns[n].attribute.meaning.minor]

    def label(self, column: str) -> str:
        """Return a column's name as it is written in a sentence."""
        described = self.catalog.contents.schema.columns.get(column)
        return label_words(described.label or column) if described else column.strip("()")

    def subject(self, name: str) -> str:
        """Return what a wish about a column is about: "the price", "whether it is vegan"."""
        column = self.catalog.columns.get(name)
        if column is None:
            return f"the {self.label(name)}"
        attribute = column.attribute
        if column.is_numeric:
            return f"the {number_subject(attribute)}"
        feature = feature_of(attribute)
        if lacking_values(attribute) is None or str(feature) == f"have {attribute.label}":
            return f"the {self.label(name)}"
        return f"whether it {feature.statement(holds=True)}"

    def indifference(self, name: str) -> str:
        """Say that a column does not matter: "any price", "no matter whether it is vegan"."""
        subject = self.subject(name)
        if subject.startswith("the "):
            return f"any {subject.removeprefix('the ')}"
        return f"no matter {subject}"

    def item_count(self, count: int) -> str:
        """Return a count with the catalog's noun: "one tent", "three tents"."""
        return f"{count_words(count)} {self.noun if count == 1 else self.nouns}"

    def items_phrase(self, constraints: Iterable[Constraint], *, one: bool = False) -> str:
        """Name the items that meet the constraints: "Thai restaurants with parking"."""
        return noun_phrase(self.noun if one else self.nouns, self._modifiers(constraints), one=one)

    def ones_phrase(self, constraints: Iterable[Constraint]) -> str:
        """Name the items that meet the constraints, with "ones" for the noun: "cheap ones"."""
        return noun_phrase("ones", self._modifiers(constraints))

    def predicate(self, group: WishGroup) -> str:
        """Return one wish as it follows "it is": "cheap", "from 2018", "one with parking"."""
        words = noun_phrase("", self._modifiers(group)).removeprefix("that are ")
        needs_noun = words.startswith(("with ", "without ", "whose ", "not "))
        return f"one {words}" if needs_noun else words

    def matches(self, search: Search, *, one: bool = False) -> str:
        """Name a search's matches by all its hard wishes, in the singular if `one` is set."""
        stated = (wish for wish in search.wishes if not _is_narrowed(search, wish))
        things = self.items_phrase(stated, one=one)
        words = join_words([self.description(wish) for wish in search.descriptions.values()], "and")
        if not words:
            return things
        ends_in_noun = things.endswith(self.noun if one else self.nouns)
        return f"{things} {words}" if ends_in_noun else f"{things}, {words}"

    def description(self, wish: Describe) -> str:
        """Return a description as the words that a text must have or lack: 'mentioning "pool"'."""
        parts = (
            ("mentioning", quote_phrases(wish.all_of, "and")),
            ("mentioning", quote_phrases(wish.any_of)),
            ("not mentioning", quote_phrases(wish.none_of)),
        )
        said = " and ".join(f"{lead} {phrases}" for lead, phrases in parts if phrases)
        return f"{said} in the {self.label(wish.attribute)}" if wish.attribute else said

    def soft_wishes(self, constraints: Sequence[Constraint], described: Sequence[Describe]) -> str:
        """Return soft wishes as a clause: 'favouring cheap ones, and avoiding "noisy"'."""
        wanted = quote_phrases((phrase for wish in described for phrase in wish.wanted), "and")
        refused = quote_phrases((phrase for wish in described for phrase in wish.none_of), "and")
        ones = self.ones_phrase(constraints) if constraints else ""
        liked = " and ".join(filter(None, [wanted, ones]))
        clauses = (("favouring", liked), ("avoiding", refused))
        return ", and ".join(f"{verb} {what}" for verb, what in clauses if what)

    def wish(self, *constraints: Constraint) -> str:
        """Return one wish on its own: "Thai", "always with parking", "ideally for 2 players"."""
        words = noun_phrase("", self._modifiers(constraints)).removeprefix("that are ")
        return with_adverbs(words.removeprefix("whose "), constraints[0])

    def _modifiers(self, constraints: Iterable[Constraint]) -> list[NounModifier]:
        return list(map(self._modifier, group_range_ends(self.catalog, constraints)))


def _is_narrowed(search: Search, rule: Constraint) -> bool:
    """Return whether a wish allows only values that the rule does, which then goes unsaid."""
    wish = search.constraints.get(rule.attribute)
    is_within = wish and wish.any_of and set(wish.any_of) <= set(rule.any_of)
    return bool(rule.always and is_within and not (rule.all_of or rule.none_of))


def _trait(catalog: Catalog, name: str, value: Value) -> str:
    """Return one of an item's values as "Thai", "in Oakland" or "with parking"; empty if long."""
    modifier = modifier_of(Constraint(name, (value,)), catalog.columns[name])
    words = noun_phrase("", [modifier]).removeprefix("that are ").removeprefix("whose ")
    return words if len(words) <= _LONGEST_TRAIT else ""


def _modifier(catalog: Catalog, group: WishGroup) -> NounModifier:
    column = catalog.columns[group[0].attribute]
    if isinstance(column, HoursColumn):
        return NounModifier(after=(open_phrase(group[0]),))
    if column is catalog.position:
        return NounModifier(after=(near_phrase(group[0], catalog),))
    if span := span_of(group):
        return NounModifier(after=(span_phrase(*span, column.attribute),))
    return modifier_of(_as_applied(group[0], catalog), column)


def _as_applied(wish: Constraint, catalog: Catalog) -> Constraint:
    """Restate a wish with every value that it matches, and no exclusion that removes nothing."""
    column = catalog.columns[wish.attribute]
    if wish.any_of and wish.none_of:
        rows = filter_by_constraints(catalog, [replace(wish, none_of=())], catalog.rows)
        if not column.has_any(wish.none_of, rows).any():
            wish = replace(wish, none_of=())
    rank_of = dict(zip(column.attribute.values, column.attribute.ranks, strict=False))
    ranks = {rank for value, rank in rank_of.items() if value in wish.any_of}
    on_those_levels = (value for value, rank in rank_of.items() if rank in ranks)
    return replace(wish, any_of=tuple(dict.fromkeys([*wish.any_of, *on_those_levels])))
