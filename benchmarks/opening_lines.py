"""First lines as a language model reads them. The data are as for benchmarks.first_lines."""

import json
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from zlib import crc32

import click

from advisor import Advisor, AdvisorError
from advisor.frontends.tables import print_rows
from advisor.language.model.client import ModelClient, ModelError
from advisor.moves.json_schema import JsonSchema
from benchmarks.first_lines import line_scores, load_checker, outcomes_of


@dataclass
class AnswerFolder:
    """A stand-in for a model that cannot be called: prompts and answers are files."""

    folder: Path

    def __call__(self, prompt: str, schema: JsonSchema) -> str:
        name = f"{crc32(prompt.splitlines()[-1].encode()):08x}"  # of the user's line
        self.folder.mkdir(parents=True, exist_ok=True)
        (self.folder / f"{name}.txt").write_text(prompt, "utf-8")
        return (self.folder / f"{name}.json").read_text("utf-8")


class CountedModel:
    """A model whose calls and failures are counted, as the built-in reader hides a failure."""

    def __init__(self, client: ModelClient) -> None:
        self._client = client
        self.counts = Counter({"calls": 0, "failed calls": 0})

    def __call__(self, prompt: str, schema: JsonSchema) -> str:
        self.counts["calls"] += 1
        try:
            return json.dumps(self._client.ask(prompt, schema))
        except ModelError:
            self.counts["failed calls"] += 1
            raise


def line_sampler(data: Path, start: int, count: int | None) -> Callable[[str], bool]:
    """Return a test that picks lines by their checksums: at random, but alike in every run."""
    checker = load_checker(data)
    files = (checker.HERE / "opening_lines").glob("*.py")
    lines = [case.say for file in files for case in checker.load(file, data / "catalogs")[-1]]
    return set(sorted(lines, key=lambda line: crc32(line.encode()))[start:][:count]).__contains__


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.option("--model", help="A name that the llm library knows.")
@click.option(
    "--folder",
    type=click.Path(file_okay=False, path_type=Path),
    help="In place of a model: write each prompt to X.txt here, and read its answer from X.json.",
)
@click.option("--lines", type=click.IntRange(1), help="How many lines to take.  [default: all]")
@click.option("--skip", type=click.IntRange(0), default=0, help="Lines to pass over first.")
def main(data: Path, model: str | None, folder: Path | None, lines: int | None, skip: int) -> None:
    """Print the model's scores, and each line that it got wrong."""
    try:
        counted = CountedModel(ModelClient(AnswerFolder(folder) if folder else model or ""))
    except AdvisorError as error:
        raise click.UsageError(f"{error} Run: make bench-opening_lines MODEL=NAME") from None
    is_wanted = line_sampler(data, skip, lines)
    outcomes = list(outcomes_of(lambda c: Advisor(c, model=counted), data, is_wanted))
    figures = {name: f"{share:.1%}" for name, share in line_scores(outcomes).items()}
    figures |= {name: str(count) for name, count in counted.counts.items()}
    print_rows([{"figure": name, "value": value} for name, value in figures.items()])
    for outcome in outcomes:
        if outcome.verdict != "right":
            click.echo(f"{outcome.verdict}: {outcome.line}")


if __name__ == "__main__":
    main()
