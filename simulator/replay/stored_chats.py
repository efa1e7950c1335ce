"""The reader of a store's chats and their catalogs, which leaves the store unchanged."""

from collections import defaultdict

from advisor.catalog import Catalog
from advisor.errors import AdvisorError, unknown_name
from advisor.frontends.catalogs import open_stored_catalog
from advisor.moves import Transcript
from advisor.moves.item_ids import with_current_ids
from advisor.store import StoreSource, existing_store, store_name


def read_chats(
    given: StoreSource, only: Catalog | str | None
) -> list[tuple[Catalog, list[Transcript]]]:
    """Return each catalog, or `only` one, with its chats in the order in which they began."""
    store, place = existing_store(given, read_only=True), store_name(given)
    if store is None:
        raise AdvisorError(f"There is no store at {place}. Give the one that `advisor chat` used.")
    chats: defaultdict[str, list[Transcript]] = defaultdict(list)
    for transcript in sorted(store.all_transcripts(), key=lambda chat: chat.turns[0].time):
        chats[transcript.catalog].append(transcript)
    if not chats:
        raise AdvisorError(f"{place} holds no conversations. Have some with `advisor chat` first.")
    sources = {name: store.catalogs_of(its[0].user).get(name, "") for name, its in chats.items()}
    if isinstance(only, Catalog):
        # A catalog may have been given a name other than its file's.
        by_file = (name for name in chats if only.source and sources[name] == only.source)
        name = only.name if only.name in chats else next(by_file, only.name)
        names = [name]
    else:
        names = list(chats) if only is None else [only]
    if names[0] not in chats:
        raise unknown_name(f"{place} has no conversations about", names[0], chats)
    found = []
    for name in names:
        catalog = (
            only if isinstance(only, Catalog) else open_stored_catalog(store, name, sources[name])
        )
        found.append((catalog, [with_current_ids(chat, catalog) for chat in chats[name]]))
    return found
