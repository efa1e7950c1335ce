"""A store that its reader may not write to."""

import gc
import json
import os
import re
import shutil
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from click.testing import CliRunner

from advisor.frontends.cli import main
from advisor.store import StoreError, open_store
from advisor.store.sqlite.read_only import read_only_connection

RELEASED = Path(__file__).with_name("format_1") / "store.db"
NOBODY = 65534


@pytest.fixture
def folder():
    """Unlike pytest's own, another user can reach it."""
    with TemporaryDirectory() as name:
        yield Path(name)


def contents(folder):
    """The log's index holds no data, and any reader may rebuild it."""
    return {path: path.name.endswith("-shm") or path.read_bytes() for path in folder.iterdir()}


@contextmanager
def protected(folder, folder_mode=0o555, file_mode=0o444):
    """Root may write anything, so it is another user meanwhile."""
    before = contents(folder)
    for path in before:
        path.chmod(file_mode)
    folder.chmod(folder_mode)
    if is_root := os.getuid() == 0:
        os.setresuid(NOBODY, NOBODY, 0)
    try:
        yield
    finally:
        if is_root:
            os.setresuid(0, 0, 0)
        folder.chmod(0o700)
    gc.collect()
    assert contents(folder) == before


def export(store):
    arguments = ["profile", "export", "--user", "ann", "--catalog", "tents", "--store", str(store)]
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return json.loads(result.output)


@pytest.mark.parametrize("modes", [(0o555, 0o666), (0o777, 0o444)], ids=["folder", "file"])
@pytest.mark.parametrize("files", ["released", "alone", "-wal", "-wal -shm"])
@pytest.mark.usefixtures("lasting_log")
def test_it_is_exported_whole_and_left_as_it_is(folder, store, files, modes):
    kept = open_store(shutil.copy(RELEASED, store))
    expected = export(store)
    if files == "alone":
        kept.purge_deleted()
    shutil.copy(RELEASED if files == "released" else store, folder / store.name)
    for suffix in re.findall(r"-\w+", files):
        shutil.copy(f"{store}{suffix}", folder)
    with protected(folder, *modes):
        assert export(folder / store.name) == expected != []


@pytest.mark.parametrize("is_migrated", [False, True])
def test_it_acknowledges_no_change(folder, is_migrated):
    store = shutil.copy(RELEASED, folder)
    if is_migrated:
        open_store(store)
        gc.collect()
    with protected(folder), pytest.raises(StoreError, match="readonly"):
        open_store(store).forget("tents", "ann")


def test_what_was_read_while_a_writer_came_is_not_trusted(store):
    shutil.copy2(RELEASED, store)
    with pytest.raises(StoreError, match="changed while"), read_only_connection(store):
        open_store(store).purge_deleted()
