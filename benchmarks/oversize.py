"""What it costs to refuse a small file that stands for gigabytes, beside loading the demo."""

import os
import resource
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from advisor.frontends.tables import Row, print_rows

ADDRESS_SPACE = 6_000_000_000  # so that a failure does not take the machine


def write_files(folder: Path) -> list[Path]:
    """Write every oversize table and schema, and return their paths."""
    from benchmarks.oversize_files import SCHEMAS, TABLES

    for name, write in TABLES.items():
        write(folder / name)
    for name, text in SCHEMAS.items():
        (folder / name).write_text(text, encoding="utf-8")
    return [folder / name for name in [*TABLES, *SCHEMAS]]


def inspect(*arguments: str | Path) -> tuple[float, int, str]:
    """Run `advisor catalog inspect`. Return its processor seconds, peak MB and standard error."""
    with subprocess.Popen(
        [Path(sys.executable).with_name("advisor"), "catalog", "inspect", *arguments],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (ADDRESS_SPACE, ADDRESS_SPACE)),
    ) as process:
        said = process.stderr.read() if process.stderr else ""
        usage = os.wait4(process.pid, 0)[2]
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024, said


def main(folder: Path) -> None:
    """Print the cost of refusing each file."""
    # A child starts with its parent's peak of memory, so another process writes the files.
    with ProcessPoolExecutor(1) as pool:
        paths = pool.submit(write_files, folder).result()
    demo, _, _ = inspect("demo")
    rows: list[Row] = []
    for path in paths:
        before = ["demo", "--schema"] if path.name.startswith("schema") else []
        seconds, peak, said = inspect(*before, path)
        assert said.startswith("Error: "), (path.name, said)
        cause = said.rpartition(path.name)[2].strip(",: ")[:50]
        sizes = {"KB": path.stat().st_size // 1000, "peak MB": peak}
        rows.append({"file": path.name, **sizes, "s": seconds, "/ demo": seconds / demo, "": cause})
    print_rows(rows)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
