"""Readings of where an item is to be.

`place_names` finds a town or a street in the text of addresses. `nearness` reads wishes such as
"within 500 m of Court Street", whose parts are parsed by `distances` and `landmarks`.
"""
