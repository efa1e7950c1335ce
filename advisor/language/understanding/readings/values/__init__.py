"""Readings of what items have: a column's value, or words in a name or a text.

`lookup` finds the values that a span stands for, and `catalog_values` scores them. Each other
module is one more proposer.
"""
