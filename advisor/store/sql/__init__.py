"""The store in tables, in SQL that SQLite and PostgreSQL both take.

Every table has a `rowid`, which grows with each insertion. The column "user" is always quoted,
since PostgreSQL would otherwise read it as the name of whoever logged in. It holds a key,
which `Transaction.key_of` gives for a name.
"""
