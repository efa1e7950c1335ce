"""Step 3: mentions to terms. Each mention's neighbours, and the open question, settle its sense."""

from itertools import takewhile
from typing import Literal

from advisor.catalog import Kind
from advisor.language.grades import HIGH, LOW, level_span
from advisor.language.lexicon import Lexicon
from advisor.language.mentions import Mention, mention_at
from advisor.language.quantities import AFTER, BEFORE, QuantityReader, bounded, sense_of
from advisor.language.senses import Degree, Named, Span, Strength, Values
from advisor.language.setting import Setting
from advisor.language.term import Sense, Term
from advisor.language.wordlists import english
from advisor.language.words import stems
from advisor.moves import Constraint, Problem, Unclear

_GRADING = ("more", "less", "better", "most", "least", "best", "high", "low")
# Words that may stand between a name and its value: "a rating of about four".
_LINKS = frozenset({"does", "to", "in", "want", "around", "between", "is_it"})


class TermReader:
    def __init__(self, mentions: list[Mention], lexicon: Lexicon, setting: Setting) -> None:
        self._mentions = mentions
        self._lexicon = lexicon
        self._setting = setting
        self._spent: set[int] = set()  # names that belong to a value beside them
        self._searches_left = 3  # of all the names, which takes a while in a large catalog

    def terms(self) -> list[Term]:
        found: list[tuple[int, Term]] = []
        position = 0
        while position < len(self._mentions):
            term, end = self._term_at(position)
            found.append((position, term))
            position = end
        return [term for position, term in found if position not in self._spent]

    def _at(self, position: int) -> Mention:
        return mention_at(self._mentions, position)

    def _words(self, start: int, end: int) -> str:
        return " ".join(mention.words for mention in self._mentions[start:end]).replace("$ ", "$")

    def _term_at(self, start: int) -> tuple[Term, int]:
        mention = self._at(start)
        if start not in self._spent:
            for read in (self._called, self._quantity, self._graded_name, self._value):
                if found := read(start):
                    sense, end = found
                    return Term(self._words(start, end), sense), end
        plain = self._plain_sense(start)
        cues = mention.senses.cues
        return Term(
            mention.words, plain, cues, number=mention.number, is_rare=mention.is_rare
        ), start + 1

    def _names_beside(self, start: int, end: int, among: list[str]) -> dict[str, int]:
        """Those of the attributes that are named right after or before, each with where."""
        before = start - 1
        while self._at(before).senses.cues & _LINKS and not self._at(before).senses.names:
            before -= 1
        for position in (end, before):
            names = [n.attribute for n in self._at(position).senses.names if n.attribute in among]
            # In "food excellent, decor good" a name goes with the value after it.
            if (
                names
                and position not in self._spent
                and (position == before or not self._leads(before, among))
            ):
                return dict.fromkeys(names, position)
        return {}

    def _leads(self, position: int, among: list[str]) -> bool:
        names = self._at(position).senses.names
        return position not in self._spent and any(
            n.attribute in among and not n.loose for n in names
        )

    def _called(self, start: int) -> tuple[Sense, int] | None:
        """What follows "a place called" is a name, even if it is "Thai Palace"."""
        if "called" not in self._at(start - 1).senses.cues or self._at(start).senses.item_id:
            return None
        rest = takewhile(
            lambda m: not m.senses.cues & {"stop", "comma", "in", "and"},
            self._mentions[start : start + 4],
        )
        end = start + len(list(rest))
        return (Named(self._words(start, end)), end) if end > start else None

    def _quantity(self, start: int) -> tuple[Sense, int] | None:
        if not (quantity := QuantityReader(self._mentions, start).read()):
            return None
        is_pronoun = self._at(quantity.end - 1).words.lower() == "one" and not quantity.bound
        suited = [unit.attribute for unit in quantity.unit.senses.units] if quantity.unit else []
        named = self._names_beside(
            start, quantity.end, suited or list(self._lexicon.catalog.columns)
        )
        if is_pronoun and quantity.end not in named.values() and len(self._mentions) > 1:
            return None
        words = self._words(start, quantity.end)
        sense = sense_of(quantity, list(named), words, self._lexicon, self._setting)
        if sense is None:
            return None
        if sense.attribute in named:
            self._spent.add(named[sense.attribute])
        return sense, quantity.end

    def _graded_name(self, start: int) -> tuple[Sense, int] | None:
        """A general word of degree before a name: "more seats", "best service", "long range"."""
        cue = next((cue for cue in _GRADING if cue in self._at(start).senses.cues), None)
        columns = self._lexicon.catalog.columns
        graded = [
            name.attribute
            for name in self._at(start + 1).senses.names
            if name.attribute in columns
            and columns[name.attribute].attribute.kind in (Kind.ORDERED, Kind.NUMBER)
        ]
        if (
            not cue
            or not graded
            or any(v.attribute in graded for v in self._at(start).senses.values)
        ):
            return None
        if cue in ("high", "low"):
            return level_span(columns[graded[0]], HIGH if cue == "high" else LOW), start + 2
        rises = cue in ("more", "most") or (
            cue in ("better", "best") and self._lexicon.topics[graded[0]].better == "more"
        )
        direction: Literal["more", "less"] = "more" if rises else "less"
        return Degree(tuple(graded), direction, cue in ("most", "least", "best")), start + 2

    def _value(self, start: int) -> tuple[Sense, int] | None:
        """A value, with any bound around it: "Thai", "at least good", "cheap or better"."""
        bound = next((cue for cue in BEFORE[:4] if cue in self._at(start).senses.cues), "")
        bound = "" if self._at(start).senses.values else bound
        position = start + bool(bound)
        mention, end = self._at(position), position + 1
        senses: dict[str, Values | Span] = {span.attribute: span for span in mention.senses.spans}
        present = [v for v in mention.senses.values if v.strength > Strength.MISSING or not senses]
        senses = {values.attribute: values for values in present} or senses
        if not senses:
            return None
        named = self._names_beside(start, end + bool(self._closing_bound(end)), list(senses))
        end += end in named.values()
        after = self._closing_bound(end)
        asked = [self._setting.asked] if self._setting.asked in senses else []
        chosen = list(named) or asked or self._unprompted(position, senses)
        if not chosen or (not named and self._is_just_talk(position)):
            return None
        self._spent.update(named.values())
        if len(chosen) > 1:
            choices = (
                Constraint(n, any_of=s.values) for n in chosen if isinstance(s := senses[n], Values)
            )
            return Unclear(Problem.AMBIGUOUS, mention.words, choices=tuple(choices)), end
        sense = senses[chosen[0]]
        if isinstance(sense, Values) and sense.strength is Strength.MISSING:
            near = tuple(Constraint(sense.attribute, any_of=(value,)) for value in sense.values[:3])
            return Unclear(Problem.MISSING_VALUE, mention.words, sense.attribute, near), end
        if isinstance(sense, Values) and not bound:
            if item_id := self._item_with(sense, position):
                return Named(item_id), end
            end += self._is_qualified_by(sense, end)
        if (bound or after) and (span := self._as_span(sense)):
            better = self._lexicon.topics[sense.attribute].better
            return bounded(span, bound or after, better), end + bool(after)
        return None if bound else (sense, end)

    def _item_with(self, values: Values, position: int) -> str | None:
        """The item on show that "the Greek one" points at, if just one is Greek."""
        determiner, catalog = self._at(position).follows, self._lexicon.catalog
        if not (
            determiner in ("this", "that")
            or (determiner == "the" and "noun" in self._at(position + 1).senses.cues)
        ):
            return None
        column = catalog.columns[values.attribute]
        rows = {item_id: catalog.row_of(item_id) for item_id in self._setting.on_show}
        having = [
            item_id
            for item_id, row in rows.items()
            if row is not None and set(column.values_at(row)) & set(values.values)
        ]
        return having[0] if len(having) == 1 else None

    def _is_qualified_by(self, first: Values, position: int) -> bool:
        """Where an item has one cuisine, "Korean barbecue" is Korean."""
        second = self._at(position)
        is_choice = self._lexicon.catalog.columns[first.attribute].attribute.kind is Kind.CHOICE
        is_same = any(values.attribute == first.attribute for values in second.senses.values)
        return (
            is_choice
            and is_same
            and not second.follows
            and self._lexicon.topics[first.attribute].adjective > 0
        )

    def _closing_bound(self, position: int) -> str:
        return next((cue for cue in AFTER if cue in self._at(position).senses.cues), "")

    def _unprompted(self, position: int, senses: dict[str, Values | Span]) -> list[str]:
        """The attributes that a value may be of when none was named or asked about."""
        mention, lexicon = self._at(position), self._lexicon
        phrase = stems(mention.words)
        is_plain_word = len(phrase) == 1 and (
            phrase[0] in english("vague") or phrase[0] in english("fillers") or len(phrase[0]) < 2
        )
        is_alone = all(
            "stop" in other.senses.cues for other in self._mentions if other is not mention
        )
        feature = any(n.attribute in lexicon.features and not n.loose for n in mention.senses.names)
        if mention.number is not None or feature:
            # "Vegetarian restaurant" is the cuisine; "vegetarian" elsewhere is the feature.
            following = self._at(position + 1).senses
            return list(senses)[:1] if feature and "noun" in following.cues else []
        if "noun" in mention.senses.cues:
            # "Hotel" is a type, and not just the noun, when it is set against another type.
            others = (
                v.attribute
                for m in self._mentions
                if "noun" not in m.senses.cues
                for v in m.senses.values
            )
            contrasts = any(
                m.senses.cues & {"or", "not", "instead_of"}
                for m in (self._at(position - 1), self._at(position + 1))
            )
            return [name for name in dict.fromkeys(others) if name in senses and contrasts] or list(
                senses
            ) * is_alone
        if mention.senses.cues - {"lacking", "unit", "money", "high", "low"} or (
            is_plain_word and not is_alone
        ):
            return (
                []
                if self._setting.on_show or not is_alone or mention.senses.cues - {"good"}
                else list(senses)
            )
        askable = [name for name in senses if name in lexicon.catalog.weights] or list(senses)
        missing = all(
            isinstance(s, Values) and s.strength is Strength.MISSING for s in senses.values()
        )
        topics = {lexicon.topics[name].name or name for name in askable}
        return askable[:1] if len(topics) == 1 or missing else askable

    def _is_just_talk(self, position: int) -> bool:
        """Whether a value that is also a cue, such as "good" or "none", is only passing by."""
        cues = self._at(position).senses.cues
        others = (m for m in self._mentions if m is not self._at(position))
        steers = cues & {"not", "no", "and", "or", "any", "in", "does"}
        return bool(steers) and any(
            m.senses.values or m.senses.spans or m.senses.names for m in others
        )

    def _as_span(self, sense: Values | Span) -> Span | None:
        if isinstance(sense, Span):
            return sense
        column = self._lexicon.catalog.columns[sense.attribute]
        if column.attribute.kind is not Kind.ORDERED:
            return None
        ranks = [column.attribute.ranks[column.values.index(value)] for value in sense.values]
        return Span(sense.attribute, min(ranks), max(ranks))

    def _plain_sense(self, position: int) -> Sense | None:
        mention, setting = self._at(position), self._setting
        senses = mention.senses
        if senses.item_id:
            return Named(senses.item_id)
        place = senses.position
        if len(setting.on_show) > 1 and mention.number in range(1, 11) and len(self._mentions) == 1:
            place = int(mention.number or 0) - 1
        if place is not None and setting.on_show:
            if place >= len(setting.on_show):
                return Unclear(Problem.WHICH_ITEM, mention.words)
            return Named(setting.on_show[place], by_position=True)
        if senses.degree and (senses.degree.attributes or not senses.names):
            return senses.degree
        if senses.names:
            return next(
                (name for name in senses.names if name.attribute == setting.asked), senses.names[0]
            )
        if "lacking" in senses.cues and not senses.cues - {"lacking", "asks"}:
            return Unclear(Problem.MISSING_ATTRIBUTE, mention.words)
        return (
            (self._unknown_value(position) or self._unknown_item(position))
            if mention.is_rare
            else None
        )

    def _unknown_item(self, position: int) -> Named | None:
        """A rare word where a name should be: "the address of Zanzi", "where is Zanzi?".

        If it is part of no one name, the words stand as the id, and the dialogue says so.
        """
        mention, before = self._at(position), self._at(position - 1).senses
        is_of_detail = before.names and mention.follows in ("of", "for", "at", "the")
        is_introduced = is_of_detail or (
            before.cues & {"about", "does", "similar"} and mention.follows in ("", "the", "about")
        )
        if self._searches_left and (is_introduced or len(self._setting.on_show) > 1):
            self._searches_left -= 1
            item_id = self._lexicon.items.find_by_word(mention.words, self._setting.on_show)
            if item_id and (is_introduced or item_id in self._setting.on_show):
                return Named(item_id)
        return (
            Named(mention.words)
            if is_introduced and (mention.words.istitle() or "about" in before.cues)
            else None
        )

    def _unknown_value(self, position: int) -> Unclear | None:
        """A rare word where a value should be: "Klingon food", "in Gotham"."""
        words, lexicon = self._at(position).words, self._lexicon
        choices = [
            n
            for n, c in lexicon.catalog.columns.items()
            if c.attribute.kind in (Kind.CHOICE, Kind.LIST)
        ]
        named = [
            name.attribute
            for name in self._at(position + 1).senses.names
            if name.attribute in choices
        ]
        if "in" in self._at(position - 1).senses.cues and words.istitle():
            named += [name for name in choices if lexicon.topics[name].name == "place"]
        return Unclear(Problem.MISSING_VALUE, words, named[0]) if named else None
