"""Whether an utterance accepts an item. That ends the conversation, so every word must agree."""

from collections.abc import Iterator

from advisor.catalog.search import NAMES
from advisor.language.understanding.acts.parse import Parse
from advisor.language.understanding.context import Context
from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.senses import ItemReference
from advisor.language.understanding.readings.segments import Part, Segment
from advisor.language.understanding.scope.clauses import Clause, join_clauses
from advisor.language.understanding.scope.segments import is_question, refers_to_offer, tokens_in
from advisor.language.understanding.scope.terms import APPROVING, NEGATED, Stance, Term
from advisor.language.understanding.tokens.word_classes import stem_class, word_class
from advisor.moves import AcceptItem, AskDetail, CompareItems, Problem, Unclear, UserMove

_IN_AN_ACCEPTANCE = (
    *APPROVING,
    *(Cue.THANKS, Cue.BYE, Cue.THAT_ITEM, Cue.STOP, Cue.COMMA, Cue.AND, Cue.SO, Cue.INDIFFERENT),
)
_HESITATING = (
    *(Cue.UNSURE, Cue.WAIT, Cue.PROVIDED, Cue.WHY, Cue.HELP, Cue.LIST, Cue.PICK, Cue.SIMILAR),
    *(Cue.UNDO, Cue.START_OVER, Cue.COMPARE, Cue.ANOTHER),
)
_NEGATIONS = frozenset({"not", "never", "no"})


def accept_named(named: ItemReference, parse: Parse) -> UserMove:
    """Return the move that accepts a named item, or that checks first if another could be meant."""
    if named.is_unsure:
        return unsure_choice(named.item_id)
    if _has_namesakes(named.item_id, parse):
        return AskDetail(item_id=named.item_id)
    return AcceptItem(named.item_id)


def accept_offer(parse: Parse) -> UserMove:
    """Return the move that accepts the item at hand.

    After a comparison with the alternatives, "that one" may mean its winner, so the move checks.
    """
    context = parse.context
    compared = context.after.item_ids if isinstance(context.after, CompareItems) else ()
    is_plain_yes = parse.whole.has(Cue.YES) and not parse.whole.has(Cue.THAT_ITEM, Cue.TAKE)
    if set(compared) & set(context.alternatives) and not is_plain_yes:
        return unsure_choice(context.on_show[0])
    return AcceptItem(context.focus)


def unsure_choice(item_id: str) -> Unclear:
    """Return the move that makes the advisor ask whether the user is taking an item."""
    return Unclear(Problem.UNSURE_CHOICE, item_id)


def is_unsure_choice(move: UserMove) -> bool:
    """Return whether a move is one that `unsure_choice` makes."""
    return isinstance(move, Unclear) and move.problem is Problem.UNSURE_CHOICE


def _has_namesakes(item_id: str, parse: Parse) -> bool:
    """Return whether an item that was never shown shares its name, as a chain's branches do."""
    catalog = parse.catalog
    if item_id in parse.context.seen or catalog.row_of(item_id) is None:
        return False
    return len(catalog.words.hits(catalog.item(item_id).name, NAMES).rows) > 1


def is_acceptance(parse: Parse, mention: Term | None = None) -> bool:
    """Return whether the utterance accepts the item that `mention` names, or else the offer.

    One segment must do nothing but accept. After "I'll take it" the others may give any reason
    that raises no doubt; after a mere yes or a name, they may only praise, explain or ask to book.
    """
    segments = [s for s in parse.utterance.segments if not _only_refuses_others(s, parse)]
    assenting = [segment for segment in segments if _only_assents(segment, parse, mention)]
    others = [s for s in segments if s not in assenting and not _asks_to_book(s, parse)]
    assent = join_clauses([parse.whole.within(segment) for segment in assenting])
    if (mention and mention not in assent.terms) or _hesitates(others, parse):
        return False
    if take := next((term for term in assent.terms if term.has(Cue.TAKE)), None):
        return not any(_raises_doubt(segment, parse) for segment in _in_force(others, take, parse))
    if others and not (mention or assent.has(Cue.YES, Cue.GOOD)):
        return False  # a mere "okay" counts only on its own
    are_supportive = all(_supports(segment, parse, mention) for segment in others)
    return are_supportive and _is_agreement(assent, parse, mention)


def _only_refuses_others(segment: Segment, parse: Parse) -> bool:
    """Return True for "forget the first two", and for an opening "no" that a choice follows."""
    whole = parse.whole
    terms = [term for term in whole.within(segment).terms if not term.has(Cue.COMMA, Cue.STOP)]
    if named := [term for term in terms if term.item]:
        return all(term.stance in (*NEGATED, Stance.DROP) for term in named)
    is_no = bool(terms) and all(term.has(Cue.NO, Cue.CORRECTION) for term in terms)
    return is_no and segment.start == 0 and (whole.has(Cue.TAKE) or whole.item is not None)


def _only_assents(segment: Segment, parse: Parse, mention: Term | None) -> bool:
    """Return whether each word agrees, thanks, names the item, or is one that goes with those."""
    utterance, own = parse.utterance, parse.whole.within(segment)
    if is_question(segment, utterance) and not own.has(Cue.YES):
        return False
    if any(term.has(Cue.WAIT) and not term.has(Cue.CORRECTION) for term in own.terms):
        return False
    if own.starts_with(Cue.TAKE) and _asks_to_book(segment, parse) and not parse.whole.item:
        return True  # "book it for seven"
    covered = {at for term in _assenting_terms(own, mention) for at in range(term.start, term.end)}
    rest = (utterance[at] for at in range(segment.start, segment.end) if at not in covered)
    harmless = stem_class("beside_a_yes") | stem_class("praise")
    return all(token.stem in harmless or not token.word.isalnum() for token in rest)


def _assenting_terms(clause: Clause, mention: Term | None) -> Iterator[Term]:
    if clause.starts_with(Cue.BUT, Cue.CORRECTION) and clause.has(Cue.TAKE):
        yield clause.terms[0]
    for term in clause.terms:
        names_it = mention is not None and term.sense == mention.sense
        if names_it or (term.has(*_IN_AN_ACCEPTANCE) and term.stance is not Stance.REFUSE):
            yield term


def _asks_to_book(segment: Segment, parse: Parse) -> bool:
    tokens = tokens_in(segment, parse.utterance)
    words = {token.word for token in tokens}
    if segment.part is Part.STORY or words & {"but", *_NEGATIONS, *word_class("past_tense")}:
        return False
    return any(token.stem in stem_class("booking") for token in tokens)


def _hesitates(others: list[Segment], parse: Parse) -> bool:
    is_hedged = any(token.word in word_class("hedges") for token in parse.utterance.tokens)
    return is_hedged or any(parse.whole.within(segment).has(*_HESITATING) for segment in others)


def _in_force(others: list[Segment], take: Term, parse: Parse) -> list[Segment]:
    """Drop the objections that "but I'll take it" overrules. It cannot overrule a question."""
    earlier = parse.whole.before(take)
    if earlier.has(Cue.BUT, Cue.SO) and not any(term.text == "?" for term in earlier.terms):
        return [segment for segment in others if segment.end > take.start]
    return others


def _raises_doubt(segment: Segment, parse: Parse) -> bool:
    """Return whether a segment has a question, a no, a correction, a "but" or a second item."""
    own = parse.whole.within(segment)
    if own.has(Cue.NO, Cue.CORRECTION) or own.item or is_question(segment, parse.utterance):
        return True
    return any(term.has(Cue.BUT) and not is_because(term) for term in own.terms)


def is_because(term: Term) -> bool:
    """Return whether a term is a word that introduces a reason."""
    return term.text.lower() in word_class("reasons")


def _supports(segment: Segment, parse: Parse, mention: Term | None) -> bool:
    """Return whether a later segment praises the offer, or gives the reason for the choice."""
    tokens = tokens_in(segment, parse.utterance)
    if segment.start == 0 or _raises_doubt(segment, parse):
        return False
    is_denied_or_hearsay = any(t.word in _NEGATIONS | word_class("hearsay") for t in tokens)
    if is_denied_or_hearsay or parse.whole.within(segment).has(Cue.WANT, Cue.SOMETHING):
        return False
    is_reason = tokens[0].word in word_class("reasons")
    if mention:
        return is_reason and mention.start == 0
    is_praise = any(token.stem in stem_class("praise") for token in tokens)
    return is_reason or (is_praise and refers_to_offer(segment, parse.utterance))


def _is_agreement(assent: Clause, parse: Parse, mention: Term | None) -> bool:
    """Return whether the assent is a real yes. Thanks are none, and nor is "okay, thanks"."""
    words = [token.word for token in parse.utterance.tokens]
    if not word_class("hearsay").isdisjoint(words) or words[-1:] in (["so"], ["and"]):
        return False  # "I hear that it is good", "okay so"
    if assent.has(Cue.YES, Cue.GOOD):
        return True
    if mention and mention.item:
        return _is_on_offer(mention.item.item_id, assent, parse.context)
    only_points = len(assent.terms) == 1 and assent.has(Cue.THAT_ITEM)
    return (only_points or assent.has(Cue.OKAY)) and not assent.has(Cue.THANKS, Cue.BYE)


def _is_on_offer(item_id: str, assent: Clause, context: Context) -> bool:
    """Return whether naming an item can take it. One that was turned down needs an "okay" too."""
    if item_id in context.search.rejected and not assent.has(Cue.OKAY):
        return False
    return item_id in (*context.on_show, *context.options, *context.offered)
