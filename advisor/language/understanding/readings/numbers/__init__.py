"""Readings of quantities, such as "under $20".

`quantities` and `implicit_quantities` parse them without regard to any column. `column_fit` tests
one against a column's unit and numbers, and `ranges` turns it into a range of that column.
`number_wishes` runs those steps for every column, and scores the readings.
"""
