"""The `advisor-sim` command. Each subcommand imports what it needs, so that help is quick."""

import click

from advisor.frontends.options import CommandGroup
from simulator.cli.duel import duel
from simulator.cli.experiments import paper, run
from simulator.cli.lastfm import lastfm
from simulator.cli.navigation import navigate
from simulator.cli.offline import evaluate, score
from simulator.cli.replay import replay


@click.group(
    cls=CommandGroup, commands=[paper, run, lastfm, evaluate, score, replay, navigate, duel]
)
@click.version_option(package_name="adaptive-advisor")
def main() -> None:
    """Measure how good a recommender is."""
