"""Readings of when an item is to be open, such as "on Sunday at 1pm".

`time_words` finds single words about time, `time_phrases` joins adjacent ones, and `periods`
resolves them against the clock. `opening_times` decides which phrases are wishes.
"""
