"""Ranking loss after ten conversations, for the settings that the paper leaves unstated."""

from dataclasses import replace

from advisor import Catalog
from advisor.frontends.tables import Row, print_rows
from advisor.policies.paper import PaperPolicy
from simulator import Experiment
from simulator.experiments.figure_one import CONVERSATIONS, PATIENCE, loss_curves

RATES = (0.05, 0.1, 0.2, 0.3, 0.5, 1.0)
DECAYS = (0.5, 0.7, 0.8, 0.9, 0.95)
SEED = 1000  # not the seed of the reported figure


def with_decay(catalog: Catalog, decay: float) -> Catalog:
    """Return the catalog with each attribute's default weight `decay` times the one before."""
    schema = catalog.contents.schema
    weighted = {
        name: replace(schema.columns[name], weight=decay**position)
        for position, name in enumerate(catalog.weights)
    }
    schema = replace(schema, columns={**schema.columns, **weighted})
    return Catalog(catalog.name, replace(catalog.contents, schema=schema))


def final_loss(catalog: Catalog, rate: float) -> float:
    """Return the paper's ranking loss after ten conversations, at this learning rate."""
    experiment = Experiment(
        policies={"paper": PaperPolicy(rate=rate)},
        catalog=catalog,
        user_kind="paper",
        users=300,
        conversations=CONVERSATIONS,
        patience=PATIENCE,
        seed=SEED,
    )
    return float(loss_curves(experiment, jobs=-1).rows[CONVERSATIONS]["loss"])


if __name__ == "__main__":
    rows: list[Row] = []
    for decay in DECAYS:
        catalog = with_decay(Catalog.demo(), decay)
        rows.append({"decay": str(decay)} | {f"rate {r}": final_loss(catalog, r) for r in RATES})
    print_rows(rows)
