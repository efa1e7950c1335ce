"""What has been learned about a user, in plain words and as rows."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from advisor.language.generation.clarifications import NO_EARLIER_CHOICE
from advisor.language.generation.item_words import name_with_address
from advisor.language.generation.lost_wishes import lost_wish_sentences
from advisor.language.generation.memory_words import rule_words
from advisor.language.generation.phrases import join_words, range_words
from advisor.language.generation.verbalizer import Verbalizer
from advisor.moves import Constraint, TellMemory, Unclear
from advisor.personalization import Profile
from advisor.personalization.adaptive import AdaptiveProfile
from advisor.retrieval.answers import wish_for
from advisor.retrieval.stale_wishes import lost_rules, split_rule, split_wish

_MOST_NAMED = 3
_MOST_WISHES = 6
_TIMES = {1: "once", 2: "twice"}
_RARELY = 0.25
_INTENTS = {
    "new": "you prefer a new {} to one that you have chosen before",
    "again": "you like to go back to the same {}",
    "particular": "you usually have one {} in mind",
    "browsing": "you like to look around before you settle on one {}",
}


def profile_rows(profile: Profile) -> list[dict[str, Any]]:
    """Return a row for each attribute with its weight and favourites, the most important first."""
    return [
        {
            "conversations": profile.conversations,
            "attribute": name,
            "weight": round(profile.weight(name), 4),
            "favourites": "; ".join(_favourites(profile, name)),
        }
        for name in sorted(profile.attribute_weights, key=profile.weight, reverse=True)
    ]


def profile_words(profile: Profile) -> str:
    """Say what is known of a user, a sentence to a line: what they said and did, then guesses."""
    verbalizer = Verbalizer(profile.catalog)
    said = [*_rules(profile, verbalizer), *_wishes(profile, verbalizer), *_verdicts(profile)]
    if not profile.conversations:
        return "\n".join(said) or "You have not finished a conversation yet."
    count = f"Conversations so far: {profile.conversations}."
    return "\n".join([count, *said, *_guesses(profile, verbalizer)])


def memory_answer(move: TellMemory, profile: Profile, verbalizer: Verbalizer) -> str:
    """Answer a question about what the advisor remembers of the user."""
    match move.about:
        case "rules":
            return " ".join(_rules(profile, verbalizer)) or "You have given me no standing rule."
        case "item" if move.item_ids:
            return _chosen_before_answer(move.item_ids, profile)
        case "profile" if profile.conversations or profile.history.rules or profile.history.choices:
            return " ".join(profile_words(profile).splitlines())
        case "profile":
            return "I know nothing about you yet."
    return _last_choice_answer(profile, verbalizer)


def _chosen_before_answer(item_ids: Sequence[str], profile: Profile) -> str:
    chosen = (item_id for item_id in item_ids if item_id in profile.history.choices)
    if names := [profile.catalog.item(item_id).name for item_id in chosen]:
        return f"You have chosen {join_words(names, 'and')} before."
    return f"You have not chosen {'it' if len(item_ids) == 1 else 'any of them'} with me."


def _last_choice_answer(profile: Profile, verbalizer: Verbalizer) -> str:
    if not profile.history.choices:
        return NO_EARLIER_CHOICE
    latest = profile.history.choices[0]
    if profile.catalog.row_of(latest) is None:
        return "Last time you chose one that I no longer have."
    return f"Last time you chose {name_with_address(profile.catalog.item(latest), verbalizer)}."


def _rules(profile: Profile, verbalizer: Verbalizer) -> Iterator[str]:
    catalog, stated = profile.catalog, profile.history.rules.values()
    rules = list(filter(None, (split_rule(catalog, rule).usable for rule in stated)))
    for verb, is_soft in (("want", False), ("prefer", True)):
        if own := [rule for rule in rules if rule.soft == is_soft]:
            yield f"As a standing rule, you {verb} {rule_words(own, verbalizer)}."
    yield from lost_wish_sentences(
        map(Unclear.for_lost_wish, lost_rules(catalog, stated)), verbalizer
    )


def _wish_counts(profile: Profile) -> Counter[Constraint]:
    """Count how often each wish was behind a choice."""
    wishes = chain.from_iterable(profile.history.searches)
    return Counter(filter(None, (split_wish(profile.catalog, wish).usable for wish in wishes)))


def _wishes(profile: Profile, verbalizer: Verbalizer) -> Iterator[str]:
    phrases = [
        f"{verbalizer.ones_phrase([wish])} ({_TIMES.get(count, f'{count} times')})"
        for wish, count in _wish_counts(profile).most_common(_MOST_WISHES)
    ]
    if phrases:
        yield f"You have asked for {join_words(phrases, 'and')}."


def _guesses(profile: Profile, verbalizer: Verbalizer) -> Iterator[str]:
    """Yield guesses at the user's tastes. Only a column that they had a wish about "matters"."""
    wishes, labels = _wish_counts(profile), verbalizer.label
    ranked = sorted(profile.attribute_weights, key=profile.weight, reverse=True)
    spoken_of = [name for name in ranked if any(wish.attribute == name for wish in wishes)]
    if len(spoken_of) > 1:
        yield f"My guess at what matters to you, most first: {', '.join(map(labels, spoken_of))}."
    for name in ranked:
        is_mentioned = name in spoken_of or any(rule.attribute == name for rule in profile.rules)
        if not is_mentioned and (favourites := _favourite_wishes(profile, name)):
            liked = join_words([verbalizer.ones_phrase([wish]) for wish in favourites])
            yield f"From your choices, I guess that you like {liked}."
    if isinstance(profile, AdaptiveProfile):
        yield from (f"I guess that {habit}." for habit in _habits(profile, spoken_of, verbalizer))


def _habits(
    profile: AdaptiveProfile, spoken_of: list[str], verbalizer: Verbalizer
) -> Iterator[str]:
    waived = [
        name for name, care in profile.care.items() if care < _RARELY and profile.answers.get(name)
    ]
    if waived:
        yield f"you rarely care about {join_words([verbalizer.label(name) for name in waived])}"
    if labels := [verbalizer.label(name) for name in spoken_of if name in profile.drifting]:
        yield f"your taste in {join_words(labels, 'and')} has changed lately"
    if intent := _INTENTS.get(profile.usual_intent or ""):
        yield intent.format(verbalizer.noun)


def _verdicts(profile: Profile) -> Iterator[str]:
    ratings, verdicts = profile.history.ratings, profile.verdicts()
    refusals = Counter({item: no for item, (_, no) in verdicts.items() if no})
    groups = {
        "have chosen": [item for item, _ in Counter(profile.history.choices).most_common()],
        "have turned down": [item for item, _ in refusals.most_common() if item not in ratings],
        "told me that you liked": [item for item, liked in ratings.items() if liked],
        "told me that you did not like": list(profile.history.disliked),
    }
    for verb, item_ids in groups.items():
        known = [item for item in item_ids if profile.catalog.row_of(item) is not None]
        names = [profile.catalog.item(item).name for item in known[:_MOST_NAMED]]
        if more := len(known) - len(names):
            names.append(f"{more} more")
        if names:
            yield f"You {verb} {join_words(names, 'and')}."


def _favourite_wishes(profile: Profile, name: str) -> list[Constraint]:
    column, values = profile.catalog.columns[name], profile.favourites(name)[:_MOST_NAMED]
    return [wish_for(column, column.code(value) or 0) for value in values]


def _favourites(profile: Profile, name: str) -> list[str]:
    attribute = profile.catalog.columns[name].attribute
    return [range_words(wish, attribute) for wish in _favourite_wishes(profile, name)]
