"""Remove invisible characters from text, except those that scripts and emoji need."""

import re

# Unicode's Bidi_Control characters, and the deprecated controls that follow them.
_DIRECTION_MARKS = re.compile(r"[\u061c\u200e\u200f\u202a-\u202e\u2066-\u206f]")
_JOINERS = "\u200c\u200d"


def without_direction_marks(text: str) -> str:
    """Remove the marks that set the direction of text, since they can reorder what is shown."""
    return _DIRECTION_MARKS.sub("", text)


def printable_line(text: str) -> str:
    """Return the text on one line, with a space for each character that cannot be printed."""
    letters = without_direction_marks(text)
    return "".join(c if c.isprintable() or c in _JOINERS else " " for c in letters)
