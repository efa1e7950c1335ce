"""What has been learned about a user, in plain words and as rows."""

from collections.abc import Iterator
from typing import Any

from advisor.language.phrases import Describer, listed, range_words
from advisor.moves import Constraint
from advisor.personalization import Profile
from advisor.personalization.adaptive import AdaptiveProfile
from advisor.retrieval.answers import wish_for

_MOST_NAMED = 3
_RARELY = 0.25
_HABITS = {
    "varying": "You like a change of {} from one time to the next.",
    "drifting": "Your taste in {} has changed lately.",
    "combining": "What you want for {} depends on what else you ask for.",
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
    if not profile.conversations:
        return "You have not finished a conversation yet."
    describe = Describer(profile.catalog)
    ranked = sorted(profile.attribute_weights, key=profile.weight, reverse=True)
    lines = [f"Conversations so far: {profile.conversations}."]
    if rules := [rule for rule in profile.rules if rule.attribute in profile.catalog.columns]:
        lines.append(f"As a standing rule, you want {describe.things(rules)}.")
    lines.append(f"What matters to you, most first: {', '.join(map(describe.label, ranked))}.")
    for name in ranked:
        favourites = _favourites(profile, name)
        if favourites in (["yes"], ["no"]):
            lines.append(
                f"You like {describe.things([Constraint(name, (*profile.favourites(name),))])}."
            )
        elif favourites:
            lines.append(f"For {describe.label(name)} you go for {listed(favourites)}.")
    if isinstance(profile, AdaptiveProfile):
        lines += _habits(profile, describe)
    return "\n".join([*lines, *_verdicts(profile)])


def _habits(profile: AdaptiveProfile, describe: Describer) -> Iterator[str]:
    waived = [
        name for name, care in profile.care.items() if care < _RARELY and profile.answers.get(name)
    ]
    if waived:
        yield f"You rarely care about {listed([describe.label(name) for name in waived])}."
    for habit, sentence in _HABITS.items():
        if labels := [describe.label(name) for name, own in profile.traits.items() if own == habit]:
            yield sentence.format(listed(labels, "and"))
    if profile.return_odds < 1:
        yield f"You prefer a new {describe.noun} to one that you chose lately."


def _verdicts(profile: Profile) -> Iterator[str]:
    catalog = profile.catalog
    verdicts = {
        item: v for item, v in profile.verdicts().items() if catalog.row_of(item) is not None
    }
    for side, verb in enumerate(("chosen", "turned down")):
        judged = sorted(
            (item for item in verdicts if verdicts[item][side]),
            key=lambda item: -verdicts[item][side],
        )
        names = [catalog.item(item).name for item in judged[:_MOST_NAMED]]
        if more := len(judged) - len(names):
            names.append(f"{more} more")
        if names:
            yield f"You have {verb} {listed(names, 'and')}."


def _favourites(profile: Profile, name: str) -> list[str]:
    column = profile.catalog.columns[name]
    wishes = (
        wish_for(column, column.code(value) or 0)
        for value in profile.favourites(name)[:_MOST_NAMED]
    )
    return [range_words(wish, column.attribute) for wish in wishes]
