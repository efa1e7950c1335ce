"""The LastFM* benchmark of the SCPR and UNICORN papers."""

import math
from collections.abc import Iterator, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.random import default_rng

from advisor.catalog import Catalog, Rows
from advisor.dialogue import Conversation
from advisor.engine import Advisor
from advisor.errors import AdvisorError
from advisor.moves import Close, Constraint
from advisor.policies import Policy, load_policy
from advisor.progress import progress
from simulator.arrays import Floats
from simulator.experiments.real_users import read_choices
from simulator.metrics.intervals import interval, pooled
from simulator.reports import Curve, Panel, Report
from simulator.users.yes_no import YesNoUser, shown_item_ids

PAIRS = 4_000
FAILURE_TURN = 15  # turns; the user takes one fewer, since the opening used one of the papers' 15
TAGS = "tags"
DEFAULT_POLICIES = ("halving(top=10)", "halving(top=10, no_removes=false)")
# SR@15 and AT.
PUBLISHED = {
    "Max Entropy": (0.669, 9.33),
    "EAR": (0.595, 10.51),
    "SCPR": (0.709, 8.43),
    "UNICORN": (0.788, 7.58),
    "DAHCR": (0.925, 6.31),
}
BOUNDS = {"sr@15": (0, 1), "at": (1, FAILURE_TURN), "hdcg": (0, 1)}


class Episode(NamedTuple):
    """One conversation to run: who talks, the item that they want, and their opening tag."""

    user: str
    target: str
    opening: str


class EpisodeResult(NamedTuple):
    """The turn and the rank at which the target was found, both from 1. A failure has no rank."""

    turn: int = FAILURE_TURN
    rank: int | None = None

    @property
    def hdcg(self) -> float:
        """The hierarchical DCG, in which any rank on one turn beats any rank on the next."""
        if self.rank is None:
            return 0.0
        now, later = 1 / math.log2(self.turn + 1), 1 / math.log2(self.turn + 2)
        return later + (now - later) / math.log2(self.rank + 1)


def reproduce_lastfm(
    folder: str | PathLike[str],
    *,
    policies: Sequence[str] | Mapping[str, str | Policy] = DEFAULT_POLICIES,
    split: str = "test",
    pairs: int = PAIRS,
    seed: int = 0,
) -> Report:
    """Measure each policy's SR@15, AT and hDCG on the same pairs of a user and an artist.

    Args:
        folder: Holds artists.csv, with ids and tags, and the split's table of users and items.
        policies: The policies' names, or a dict of names or objects by label.
        split: The table to draw pairs from: "test" or "valid".
        pairs: How many pairs to draw.
        seed: Decides all that is random.

    Returns:
        The tables `summary`, which also has the published figures, `by_turn` and `by_pair`.

    Raises:
        AdvisorError: If a file is missing, no item has a tag, or a setting is not valid.
    """
    if type(pairs) is not int or pairs < 1:
        raise AdvisorError(f"pairs must be a whole number from 1, not {pairs!r}.")
    named = policies if isinstance(policies, Mapping) else {spec: spec for spec in policies}
    loaded = {name: load_policy(policy) for name, policy in named.items()}
    catalog = Catalog.load(_file(folder, "artists"), attributes=[TAGS])
    episodes, notes = _draw_episodes(catalog, _file(folder, split), pairs, seed)
    results = {}
    for name, policy in loaded.items():
        advisor = Advisor(catalog, policy=policy, seed=seed)
        results[name] = [_run_episode(advisor, episode) for episode in progress(episodes, name)]
    _, users = np.unique([episode.user for episode in episodes], return_inverse=True)
    found = {name: _found_by_turn(own, users) for name, own in results.items()}
    return Report(
        tables={
            "summary": [
                *(_measured_row(name, own, users) for name, own in results.items()),
                *_published_rows(),
            ],
            "by_turn": [
                {"system": name, "turn": turn, **point}
                for name, points in found.items()
                for turn, point in points.items()
            ],
            "by_pair": [
                {"system": name, **episode._asdict(), **result._asdict()}
                for name, own in results.items()
                for episode, result in zip(episodes, own, strict=True)
            ],
        },
        plots={
            "success": [Panel("Success rate", "Turn", [Curve(*each) for each in found.items()])]
        },
        notes=[
            *notes,
            f"Measured on {len(episodes):,} pairs of {split}.csv, with 95% intervals over users.",
            "Published rows are for test pairs, and were read in others' summaries of the papers.",
        ],
    )


def _file(folder: str | PathLike[str], name: str) -> Path:
    path = Path(folder) / f"{name}.csv"
    if not path.is_file():
        raise AdvisorError(
            f"There is no {path}. Give the folder of LastFM*, with artists.csv (id, name, tags) "
            "and test.csv and valid.csv (user, item)."
        )
    return path


def _draw_episodes(
    catalog: Catalog, file: Path, pairs: int, seed: int
) -> tuple[list[Episode], list[str]]:
    """Draw episodes without replacement. Return them, and notes on the pairs left out."""
    choices, notes = read_choices(catalog, file, file.name)
    tags = {item_id: _tags_of(catalog, item_id) for item_id in {item for _, item in choices}}
    playable = [(user, item_id) for user, item_id in choices if tags[item_id]]
    if not playable:
        raise AdvisorError(f"No item of {file.name} has a tag. Fill in the {TAGS} of artists.csv.")
    if untagged := len(choices) - len(playable):
        notes.append(f"Left out {untagged:,} of {len(choices):,} pairs: the item has no tag.")
    rng = default_rng(seed)
    drawn = (playable[at] for at in rng.permutation(len(playable))[:pairs])
    episodes = [
        Episode(user, item, tags[item][rng.integers(len(tags[item]))]) for user, item in drawn
    ]
    return episodes, notes


def _tags_of(catalog: Catalog, item_id: str) -> list[str]:
    row = catalog.row_of(item_id)
    assert row is not None
    return list(map(str, catalog.columns[TAGS].values_at(row)))


def _run_episode(advisor: Advisor, episode: Episode) -> EpisodeResult:
    user = YesNoUser(episode.target, frozenset(_tags_of(advisor.catalog, episode.target)))
    result = _converse(advisor.start(episode.user), user, episode.opening)
    advisor.forget(episode.user)  # or later pairs would gain from this one's target
    return result


def _converse(chat: Conversation, user: YesNoUser, opening: str) -> EpisodeResult:
    if not chat.reply.done:
        chat.send([Constraint(TAGS, (opening,))])
    for turn in range(1, FAILURE_TURN):
        if (reply := chat.reply).done:
            break
        shown = shown_item_ids(reply)
        if chat.send(user.respond(reply)).move == Close(user.target) and user.target in shown:
            return EpisodeResult(turn, shown.index(user.target) + 1)
    return EpisodeResult()


def _mean(figures: Sequence[float], users: Rows, bounds: tuple[float, float]) -> dict[str, Any]:
    """Return the mean over pairs, with an interval over users, as one user's pairs are alike."""
    totals: Floats = np.bincount(users, np.array(figures, float)).astype(float)
    return interval(pooled(totals, np.bincount(users)), bounds)


def _measured_row(name: str, results: Sequence[EpisodeResult], users: Rows) -> dict[str, Any]:
    figures: dict[str, list[float]] = {
        "sr@15": [result.rank is not None for result in results],
        "at": [result.turn for result in results],
        "hdcg": [result.hdcg for result in results],
    }
    row = {"system": name, "source": "measured"}
    for metric, values in figures.items():
        mean = _mean(values, users, BOUNDS[metric])
        row |= {metric: mean["mean"], f"{metric}_low": mean["low"], f"{metric}_high": mean["high"]}
    return row


def _published_rows() -> Iterator[dict[str, Any]]:
    blank = dict.fromkeys(f"{metric}{end}" for metric in BOUNDS for end in ("", "_low", "_high"))
    for name, (success, turns) in PUBLISHED.items():
        yield {"system": name, "source": "published", **blank, "sr@15": success, "at": turns}


def _found_by_turn(results: Sequence[EpisodeResult], users: Rows) -> dict[int, dict[str, Any]]:
    return {
        turn: _mean([result.turn <= turn for result in results], users, (0, 1))
        for turn in range(1, FAILURE_TURN)
    }
