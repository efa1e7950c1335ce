"""References to an item: by its name, part of it, or its place in a list."""

from itertools import takewhile

from advisor.language.line import Line
from advisor.language.senses import Named
from advisor.language.term import Reading
from advisor.moves import Problem, Unclear

_LONGEST_STRANGE_NAME = 4


def read_item(line: Line, start: int) -> Reading:
    mention, shown = line[start], line.setting.on_show
    if mention.senses.item_id:
        return Named(mention.senses.item_id), start + 1
    if line[start - 1].has("called"):
        # What follows "a place called" is a name, even if it is "Thai Palace".
        rest = line.mentions[start : start + _LONGEST_STRANGE_NAME]
        end = start + len(list(takewhile(lambda m: not m.has("stop", "comma", "in", "and"), rest)))
        return (Named(line.words(start, end)), end) if end > start else None
    place = mention.senses.position
    if len(shown) > 1 and line.is_one_phrase and mention.number in range(1, 11):
        place = int(mention.number or 0) - 1
    if place is None or not (offered := line.setting.offered):
        return None
    if place >= len(offered):
        return Unclear(Problem.WHICH_ITEM, mention.words), start + 1
    return Named(offered[place]), start + 1


def read_strange_item(line: Line, start: int) -> Reading:
    """A rare word where a name should be: "the address of Zanzi", "where is Zanzi?".

    If it is part of no one name, the word stands as the id, which the dialogue finds unknown.
    """
    mention, before, shown = line[start], line[start - 1], line.setting.offered
    is_owner = before.senses.names and not {"of", "for", "at"}.isdisjoint(mention.follows)
    is_subject = before.has("about", "does", "similar") and {"the", "about"}.issuperset(
        mention.follows
    )
    is_introduced = is_owner or is_subject
    is_one_of_several = len(shown) > 1 or line.setting.earlier.passed
    if (
        not mention.is_rare
        or not (is_introduced or is_one_of_several)
        or not line.name_searches_left
    ):
        return None
    line.name_searches_left -= 1
    item_id = line.lexicon.items.find_by_word(mention.words, shown)
    if item_id and (is_introduced or item_id in shown):
        return Named(item_id), start + 1
    looks_like_name = mention.words.istitle() or before.has("about")
    return (Named(mention.words), start + 1) if is_introduced and looks_like_name else None
