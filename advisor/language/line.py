"""A line's mentions, with what each reader of terms needs to know about a mention's neighbours."""

from advisor.catalog import Kind
from advisor.language.lexicon import Lexicon
from advisor.language.mentions import Mention, mention_at
from advisor.language.setting import Setting

# Words that may stand between a name and its value: "a rating of about four".
_LINKS = ("does", "to", "in", "want", "around", "between", "is_it")
_MOST_LINKS = 3


class Line:
    def __init__(self, mentions: list[Mention], lexicon: Lexicon, setting: Setting) -> None:
        self.mentions = mentions
        self.lexicon = lexicon
        self.columns = lexicon.catalog.columns
        self.setting = setting
        self.spent: set[int] = set()  # names that belong to a value beside them
        self.name_searches_left = 3  # each goes through all the names, which may be a million
        self.is_one_phrase = sum(not mention.has("stop") for mention in mentions) == 1
        self.thing_count = sum(
            bool(m.senses.values or m.senses.spans or m.senses.names or m.number) for m in mentions
        )

    def __getitem__(self, position: int) -> Mention:
        return mention_at(self.mentions, position)

    def words(self, start: int, end: int) -> str:
        return " ".join(mention.words for mention in self.mentions[start:end]).replace("$ ", "$")

    def names_at(self, position: int, *kinds: Kind) -> list[str]:
        named = (name.attribute for name in self[position].senses.names)
        return [n for n in named if n in self.columns and self.columns[n].attribute.kind in kinds]

    def names_beside(self, start: int, end: int, among: list[str]) -> dict[str, int]:
        """Those of the attributes that are named right after or before, each with where."""
        before = start - 1
        while (
            self[before].has(*_LINKS)
            and not self[before].senses.names
            and start - before <= _MOST_LINKS
        ):
            before -= 1
        earlier, later = (
            []
            if position in self.spent
            else [n for n in self[position].senses.names if n.attribute in among]
            for position in (before, end)
        )
        # In "food excellent service good", a name goes with the value after it.
        if later and all(name.loose for name in earlier):
            return {name.attribute: end for name in later}
        return {name.attribute: before for name in earlier}
