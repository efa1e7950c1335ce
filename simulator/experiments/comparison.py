"""The comparison of policies on the same simulated users, with the same goals."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any

import numpy as np

from simulator.arrays import Floats
from simulator.experiments.measures import METRICS, measure
from simulator.experiments.parallel import for_each_user
from simulator.experiments.settings import Experiment
from simulator.experiments.trial import Setup, Trial
from simulator.metrics.intervals import interval, user_means
from simulator.reports import Panel, Report, curves_of

SAMPLED_USERS = 3
PLOTTED = ("effort", "refusals", "success", "first_offer_hit", "utility", "attribute_loss")
# For each policy and metric, a figure for every user (row) and conversation (column).
Figures = dict[str, dict[str, Floats]]


def compare_policies(
    experiment: Experiment, *, jobs: int = 1, cluster: str | None = None
) -> Report:
    """Have every policy talk to the same simulated users, and report how each did.

    The result depends on the experiment alone, not on where or in how many jobs it runs.

    Args:
        experiment: The policies, the catalog and the users.
        jobs: How many processes to use, or -1 for every core.
        cluster: The address of a Dask scheduler, on whose workers to run instead.

    Returns:
        The tables `summary`, `differences`, `by_conversation` and `by_user`, with learning curves,
        sample transcripts and the settings.

    Raises:
        AdvisorError: If a name or a file is not valid, or a policy or user raises an exception.
    """
    setup = Setup.prepare(experiment)
    experiment, real = setup.experiment, setup.real_users
    users = [real.names[number] if real else number for number in experiment.user_numbers]
    results = for_each_user(_run_user, setup, jobs, cluster)
    every = np.stack([figures for figures, _ in results])
    shown = [name for name in METRICS if setup.has_tastes or not METRICS[name].needs_tastes]
    figures = {
        policy: {metric: every[:, p, :, m] for m, metric in enumerate(METRICS) if metric in shown}
        for p, policy in enumerate(experiment.named_policies)
    }
    by_conversation = list(_by_conversation(figures))
    return Report(
        tables={
            "summary": list(_summary(figures)),
            "differences": list(_differences(figures)),
            "by_conversation": by_conversation,
            "by_user": list(_by_user(figures, users)),
        },
        plots={
            "learning_curves": [
                _panel(metric, by_conversation) for metric in PLOTTED if metric in shown
            ]
        },
        texts={
            "settings.toml": experiment.to_toml(),
            "transcripts.txt": "\n".join(line for _, lines in results for line in lines),
        },
        notes=setup.notes,
    )


def _run_user(setup: Setup, number: int) -> tuple[Floats, list[str]]:
    """Return one user's figures by policy, conversation and metric, and any sample transcript."""
    experiment = setup.experiment
    figures = np.full((len(experiment.policies), experiment.conversations, len(METRICS)), np.nan)
    visits = setup.conversations(number, experiment.conversations)
    lines: list[str] = []
    for position, policy in enumerate(experiment.named_policies):
        trial = Trial(setup, policy, number)
        for visit in range(visits):
            if number < experiment.first_user + SAMPLED_USERS and visit in (0, visits - 1):
                lines.append(f"# {policy}, user {number}, conversation {visit + 1}")
                outcome = trial.converse(lines)
                lines.append("")
            else:
                outcome = trial.converse()
            with trial.explain_errors():
                measured = measure(outcome, trial.user, trial.profile, experiment.patience)
            figures[position, visit] = [measured.get(metric, np.nan) for metric in METRICS]
    return figures, lines


def _summary(figures: Figures) -> Iterator[dict[str, Any]]:
    for policy, metrics in figures.items():
        for metric, values in metrics.items():
            yield {
                "policy": policy,
                "metric": metric,
                **interval(user_means(values), METRICS[metric].bounds),
            }


def _differences(figures: Figures) -> Iterator[dict[str, Any]]:
    """Yield the paired differences, in which each user is compared with themselves."""
    for first, second in combinations(figures, 2):
        for metric in figures[first]:
            paired = user_means(figures[first][metric]) - user_means(figures[second][metric])
            yield {"policy": first, "minus": second, "metric": metric, **interval(paired)}


def _by_conversation(figures: Figures) -> Iterator[dict[str, Any]]:
    for policy, metrics in figures.items():
        for metric, values in metrics.items():
            for visit, column in enumerate(values.T, 1):
                yield {
                    "policy": policy,
                    "metric": metric,
                    "conversation": visit,
                    **interval(column, METRICS[metric].bounds),
                }


def _by_user(figures: Figures, users: Sequence[int | str]) -> Iterator[dict[str, Any]]:
    for policy, metrics in figures.items():
        means = {metric: user_means(values) for metric, values in metrics.items()}
        for row, user in enumerate(users):
            rounded = {metric: interval(of[row : row + 1])["mean"] for metric, of in means.items()}
            yield {"policy": policy, "user": user} | rounded


def _panel(metric: str, rows: list[dict[str, Any]]) -> Panel:
    own = (row for row in rows if row["metric"] == metric)
    return Panel(METRICS[metric].title, "Conversation", curves_of(own, "policy", "conversation"))
