"""What has been learned about a user, in plain words and as rows."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain
from typing import Any

from advisor.language.generation.clarifications import NO_EARLIER_CHOICE
from advisor.language.generation.describer import Describer
from advisor.language.generation.item_words import introduction
from advisor.language.generation.lost_wishes import lost_wishes
from advisor.language.generation.memory_words import rule_words
from advisor.language.generation.phrases import listed, range_words
from advisor.moves import Constraint, TellMemory, Unclear
from advisor.personalization import Profile
from advisor.personalization.adaptive import AdaptiveProfile
from advisor.retrieval.answers import wish_for
from advisor.retrieval.old_wishes import lost_rules, split_rule, split_wish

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
    """One row for each attribute, the most important first."""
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
    """What is known of a user, a sentence to a line: what they said and did, and then guesses."""
    describe = Describer(profile.catalog)
    said = [*_rules(profile, describe), *_wishes(profile, describe), *_verdicts(profile)]
    if not profile.conversations:
        return "\n".join(said) or "You have not finished a conversation yet."
    count = f"Conversations so far: {profile.conversations}."
    return "\n".join([count, *said, *_guesses(profile, describe)])


def memory_answer(move: TellMemory, profile: Profile, describe: Describer) -> str:
    """The answer to a question about what the advisor remembers."""
    history, catalog = profile.history, profile.catalog
    if move.about == "rules":
        return " ".join(_rules(profile, describe)) or "You have given me no standing rule."
    if move.about == "item" and move.item_ids:
        names = [catalog.item(item).name for item in move.item_ids if item in history.choices]
        if names:
            return f"You have chosen {listed(names, 'and')} before."
        return f"You have not chosen {'it' if len(move.item_ids) == 1 else 'any of them'} with me."
    if move.about == "profile":
        is_blank = not (profile.conversations or history.rules or history.choices)
        return (
            "I know nothing about you yet."
            if is_blank
            else " ".join(profile_words(profile).splitlines())
        )
    if not history.choices:
        return NO_EARLIER_CHOICE
    if catalog.row_of(history.choices[0]) is None:
        return "Last time you chose one that I no longer have."
    return f"Last time you chose {introduction(catalog.item(history.choices[0]), describe)}."


def _rules(profile: Profile, describe: Describer) -> Iterator[str]:
    catalog, stated = profile.catalog, profile.history.rules.values()
    rules = list(filter(None, (split_rule(catalog, rule).usable for rule in stated)))
    for verb, is_soft in (("want", False), ("prefer", True)):
        if own := [rule for rule in rules if rule.soft == is_soft]:
            yield f"As a standing rule, you {verb} {rule_words(own, describe)}."
    yield from lost_wishes(map(Unclear.about_lost, lost_rules(catalog, stated)), describe)


def _asked_for(profile: Profile) -> Counter[Constraint]:
    """How often each wish was behind a choice."""
    wishes = chain.from_iterable(profile.history.searches)
    return Counter(filter(None, (split_wish(profile.catalog, wish).usable for wish in wishes)))


def _wishes(profile: Profile, describe: Describer) -> Iterator[str]:
    told = [
        f"{describe.ones([wish])} ({_TIMES.get(count, f'{count} times')})"
        for wish, count in _asked_for(profile).most_common(_MOST_WISHES)
    ]
    if told:
        yield f"You have asked for {listed(told, 'and')}."


def _guesses(profile: Profile, describe: Describer) -> Iterator[str]:
    """A column is said to matter only if the user has had a wish about it."""
    wishes, labels = _asked_for(profile), describe.label
    ranked = sorted(profile.attribute_weights, key=profile.weight, reverse=True)
    spoken_of = [name for name in ranked if any(wish.attribute == name for wish in wishes)]
    if len(spoken_of) > 1:
        yield f"My guess at what matters to you, most first: {', '.join(map(labels, spoken_of))}."
    for name in ranked:
        is_told = name in spoken_of or any(rule.attribute == name for rule in profile.rules)
        if not is_told and (favourites := _favourite_wishes(profile, name)):
            liked = listed([describe.ones([wish]) for wish in favourites])
            yield f"From your choices, I guess that you like {liked}."
    if isinstance(profile, AdaptiveProfile):
        yield from (f"I guess that {habit}." for habit in _habits(profile, spoken_of, describe))


def _habits(profile: AdaptiveProfile, spoken_of: list[str], describe: Describer) -> Iterator[str]:
    waived = [
        name for name, care in profile.care.items() if care < _RARELY and profile.answers.get(name)
    ]
    if waived:
        yield f"you rarely care about {listed([describe.label(name) for name in waived])}"
    if labels := [describe.label(name) for name in spoken_of if name in profile.drifting]:
        yield f"your taste in {listed(labels, 'and')} has changed lately"
    if intent := _INTENTS.get(profile.usual_intent or ""):
        yield intent.format(describe.noun)


def _verdicts(profile: Profile) -> Iterator[str]:
    ratings, verdicts = profile.history.ratings, profile.verdicts()
    refused = [item for item, (_, no) in verdicts.items() if no and item not in ratings]
    groups = {
        "have chosen": [item for item, _ in Counter(profile.history.choices).most_common()],
        "have turned down": sorted(refused, key=lambda item: -verdicts[item][1]),
        "told me that you liked": [item for item, liked in ratings.items() if liked],
        "told me that you did not like": list(profile.history.disliked),
    }
    for verb, item_ids in groups.items():
        known = [item for item in item_ids if profile.catalog.row_of(item) is not None]
        names = [profile.catalog.item(item).name for item in known[:_MOST_NAMED]]
        if more := len(known) - len(names):
            names.append(f"{more} more")
        if names:
            yield f"You {verb} {listed(names, 'and')}."


def _favourite_wishes(profile: Profile, name: str) -> list[Constraint]:
    column, values = profile.catalog.columns[name], profile.favourites(name)[:_MOST_NAMED]
    return [wish_for(column, column.code(value) or 0) for value in values]


def _favourites(profile: Profile, name: str) -> list[str]:
    attribute = profile.catalog.columns[name].attribute
    return [range_words(wish, attribute) for wish in _favourite_wishes(profile, name)]
