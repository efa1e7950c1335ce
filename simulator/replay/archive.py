"""The chats in a store and the catalogs that they were about, read without changing it."""

from collections import defaultdict
from pathlib import Path

from advisor.catalog import Catalog
from advisor.errors import AdvisorError, unknown_name
from advisor.frontends.catalogs import catalog_behind
from advisor.moves import Transcript
from advisor.store.sqlite import SqliteStore


def read_chats(path: Path, only: Catalog | str | None) -> list[tuple[Catalog, list[Transcript]]]:
    """Each catalog, with its conversations in the order that they began."""
    if not path.is_file():
        raise AdvisorError(f"There is no store at {path}. Give the file that `advisor chat` wrote.")
    store = SqliteStore(path, snapshot=True)
    chats: defaultdict[str, list[Transcript]] = defaultdict(list)
    for transcript in sorted(store.all_transcripts(), key=lambda chat: chat.turns[0].time):
        chats[transcript.catalog].append(transcript)
    if not chats:
        raise AdvisorError(f"{path} holds no conversations. Have some with `advisor chat` first.")
    sources = {name: store.catalogs_of(its[0].user).get(name, "") for name, its in chats.items()}
    if isinstance(only, Catalog):
        # A catalog may have been given a name other than its file's.
        by_file = (name for name in chats if only.source and sources[name] == only.source)
        name = only.name if only.name in chats else next(by_file, only.name)
        names = [name]
    else:
        names = list(chats) if only is None else [only]
    if names[0] not in chats:
        raise unknown_name(f"{path} has no conversations about", names[0], chats)
    return [
        (
            only if isinstance(only, Catalog) else catalog_behind(store, name, sources[name]),
            chats[name],
        )
        for name in names
    ]
