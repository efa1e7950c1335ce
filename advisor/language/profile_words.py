"""What has been learned about a user, in plain words and as rows."""

from typing import Any

from advisor.language.phrases import Describer, listed, value_words
from advisor.personalization import Profile

_MOST_NAMED = 3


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
    describe, catalog = Describer(profile.catalog), profile.catalog
    ranked = sorted(profile.attribute_weights, key=profile.weight, reverse=True)
    lines = [
        f"Conversations so far: {profile.conversations}.",
        f"What matters to you, most first: {', '.join(map(describe.label, ranked))}.",
    ]
    for name in ranked:
        if favourites := _favourites(profile, name):
            lines.append(f"For {describe.label(name)} you go for {listed(favourites)}.")
    verdicts = {
        item: v for item, v in profile.verdicts().items() if catalog.row_of(item) is not None
    }
    for side, verb in enumerate(("chosen", "turned down")):
        judged = sorted(
            (item for item in verdicts if verdicts[item][side]),
            key=lambda item: -verdicts[item][side],
        )
        names = [catalog.item(item).name for item in judged[:_MOST_NAMED]]
        if names:
            others = [f"{len(judged) - len(names)} more"] * (len(judged) > len(names))
            lines.append(f"You have {verb} {listed(names + others, 'and')}.")
    return "\n".join(lines)


def _favourites(profile: Profile, name: str) -> list[str]:
    attribute = profile.catalog.columns[name].attribute
    return [value_words(value, attribute) for value in profile.favourites(name)[:_MOST_NAMED]]
