"""The store's format in PostgreSQL, numbered as in SQLite. Never edit a released migration."""

SCHEMA = "adaptive_advisor"
_NUMBERED = "bigint GENERATED ALWAYS AS IDENTITY"

# Each leads to the format that is its key. docs/store.md says what the tables hold.
MIGRATIONS = {
    4: f"""
    CREATE TABLE format (version integer NOT NULL);
    INSERT INTO format VALUES (0);

    CREATE TABLE catalogs (
        rowid {_NUMBERED}, name text PRIMARY KEY, source text, schema text, sample text);
    CREATE TABLE added (
        rowid {_NUMBERED}, name text PRIMARY KEY, source text, items bigint, schema text,
        codings text, edition text NOT NULL);
    CREATE TABLE added_parts (
        rowid {_NUMBERED}, catalog text, part text, start bigint, data bytea,
        PRIMARY KEY (catalog, part, start));
    CREATE TABLE added_indexes (
        rowid {_NUMBERED}, catalog text, key text, data bytea, PRIMARY KEY (catalog, key));

    CREATE TABLE conversations (
        rowid {_NUMBERED}, id text PRIMARY KEY, catalog text NOT NULL, "user" text NOT NULL,
        policy text NOT NULL, finished integer, UNIQUE (catalog, "user", finished));
    CREATE TABLE turns (
        rowid {_NUMBERED}, conversation text REFERENCES conversations, position integer, turn text,
        PRIMARY KEY (conversation, position));
    CREATE TABLE profiles (
        rowid {_NUMBERED}, catalog text, "user" text, model text, through integer, memory text,
        tally text, PRIMARY KEY (catalog, "user", model));
    CREATE INDEX ON profiles (catalog, model, rowid);

    CREATE TABLE remarks (
        rowid {_NUMBERED}, number {_NUMBERED} PRIMARY KEY, catalog text, "user" text,
        conversation text, topic text, remark text);
    CREATE INDEX ON remarks (catalog, "user");
    CREATE TABLE choices (
        rowid {_NUMBERED}, number {_NUMBERED} PRIMARY KEY, catalog text NOT NULL,
        "user" text NOT NULL, item text NOT NULL, conversation text, time double precision);
    CREATE INDEX ON choices (catalog, "user");
    CREATE TABLE choice_deletions (count bigint NOT NULL);
    INSERT INTO choice_deletions VALUES (0);
    """,
    5: f"""
    CREATE INDEX ON conversations ("user");
    ALTER TABLE choices ADD COLUMN fingerprint text;
    DROP INDEX "choices_catalog_user_idx";
    CREATE INDEX ON choices ("user", catalog);
    CREATE INDEX ON choices (catalog, number);
    DROP TABLE choice_deletions;
    CREATE TABLE choice_changes (number {_NUMBERED} PRIMARY KEY, stamp bigint, deleted bigint);
    INSERT INTO choice_changes (stamp) VALUES (random() * 1e18)
    """,
}
