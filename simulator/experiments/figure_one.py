"""Figure 1 of Thompson's paper: attribute ranking loss over ten conversations."""

import numpy as np

from advisor.errors import AdvisorError
from advisor.personalization import Memory, Profile
from advisor.personalization.adaptive import AdaptiveModel
from simulator.arrays import Floats
from simulator.experiments.parallel import for_each_user
from simulator.experiments.settings import Experiment
from simulator.experiments.trial import Setup, Trial
from simulator.metrics.intervals import interval
from simulator.metrics.ranking_loss import ranking_loss
from simulator.reports import Curve, Panel, Report
from simulator.users.user import require_tastes

CONVERSATIONS = 10
# The paper's users have no limit; this one ends all but a few of their conversations by itself.
PATIENCE = 50
SINGLE_USERS = 3
LABELS = {
    "paper": "Mean, paper's model",
    "wrong_user": "WrongModel",
    "adaptive": "Mean, adaptive model",
}


def reproduce_paper(
    *, users: int = 200, seed: int = 0, jobs: int = 1, cluster: str | None = None
) -> Report:
    """Reproduce Figure 1 of Thompson's paper, with its users and policy, on the demo catalog.

    Args:
        users: How many users to simulate; at least 2.
        seed: Decides all that is random.
        jobs: How many processes to use, or -1 for every core.
        cluster: The address of a Dask scheduler, on whose workers to run instead.

    Returns:
        The tables `loss`, by model and conversation, and `single_users`, with the figure.

    Raises:
        AdvisorError: If a number is out of range, or the cluster cannot be reached.
    """
    experiment = Experiment(
        policies=["paper"],
        user_kind="paper",
        users=users,
        conversations=CONVERSATIONS,
        patience=PATIENCE,
        seed=seed,
    )
    return loss_curves(experiment, jobs, cluster)


def loss_curves(experiment: Experiment, jobs: int = 1, cluster: str | None = None) -> Report:
    """Report each model's ranking loss by conversation. One policy must be named "paper"."""
    if experiment.users < 2:
        raise AdvisorError(
            "The WrongModel line needs another user's model. Ask for 2 users or more."
        )
    results = for_each_user(_learn, Setup.prepare(experiment), jobs, cluster)
    truths, by_user = zip(*results, strict=True)
    learned = {model: [weights[model] for weights in by_user] for model in by_user[0]}
    # The control scores each user against the next user's model.
    learned["wrong_user"] = learned["paper"][1:] + learned["paper"][:1]
    losses = {
        model: np.array(
            [
                [ranking_loss(truth, w) for w in history]
                for truth, history in zip(truths, histories, strict=True)
            ]
        )
        for model, histories in learned.items()
    }
    means = {
        model: {n: interval(column, (0, 1)) for n, column in enumerate(loss.T)}
        for model, loss in losses.items()
    }
    singles = {
        user: dict(enumerate(history.round(6).tolist()))
        for user, history in enumerate(losses["paper"][:SINGLE_USERS])
    }
    curves = [Curve(LABELS[model], points) for model, points in means.items()]
    curves += [
        Curve(f"User {user}", {n: {"mean": loss} for n, loss in points.items()}, faint=True)
        for user, points in singles.items()
    ]
    return Report(
        tables={
            "loss": [
                {
                    "model": model,
                    "conversation": n,
                    "loss": point["mean"],
                    "low": point["low"],
                    "high": point["high"],
                }
                for model, points in means.items()
                for n, point in points.items()
            ],
            "single_users": [
                {"user": user, "conversation": n, "loss": loss}
                for user, points in singles.items()
                for n, loss in points.items()
            ],
        },
        plots={"figure_1": [Panel("Attribute ranking loss", "Conversations held", curves)]},
    )


def _learn(setup: Setup, number: int) -> tuple[Floats, dict[str, Floats]]:
    """Return a user's true weights, and each model's weights after 0, 1, … conversations."""
    trial = Trial(setup, "paper", number)
    adaptive = AdaptiveModel(setup.catalog)
    memory: Memory = {}
    history: dict[str, list[Profile]] = {
        "paper": [trial.profile],
        "adaptive": [adaptive.profile(memory)],
    }
    for _ in range(setup.experiment.conversations):
        trial.converse()
        memory = adaptive.learn(memory, trial.chat.transcript)
        history["paper"].append(trial.profile)
        history["adaptive"].append(adaptive.profile(memory))
    names = setup.catalog.weights
    weights = require_tastes(trial.user, "Ranking loss").weights
    truth = np.array([weights[name] for name in names])
    return truth, {
        model: np.array([[profile.weight(name) for name in names] for profile in profiles])
        for model, profiles in history.items()
    }
