"""Requests to be forgotten, and "forget that"."""

from collections.abc import Iterator

from advisor.language.understanding.context import Context
from advisor.language.understanding.memory.cues import MemoryCue
from advisor.language.understanding.memory.scanner import Scanner
from advisor.language.understanding.tokens.word_classes import word_class
from advisor.moves import AskMemory, ForgetUser, ProvideRelax, TellMemory, Undo, UserMove
from advisor.moves.memory import asks_to_erase

_YES = {"yes", "yeah", "yep", "y", "sure", "ok", "okay", "confirm", "ahead", "erase", "delete"}
_NO = {"no", "not", "nope", "nah", "n", "never", "cancel", "keep", "wait"}


def forget_user(scanner: Scanner) -> Iterator[UserMove]:
    """Read "forget me", and the answer to the request for confirmation that follows it."""
    span, words = scanner.find(MemoryCue.FORGET_ME), set(scanner.words(scanner.whole))
    if asks_to_erase(scanner.context.after) and words & (_YES | _NO):
        others = words - _YES - _NO
        if span or others <= word_class("beside_erasing") or not any(map(str.isalpha, others)):
            scanner.consume(scanner.whole)
            yield AskMemory() if words & _NO else ForgetUser(confirmed=True)
    elif span and "not" not in scanner.words(segment := scanner.segment_around(span)):
        scanner.consume(segment)
        yield ForgetUser()


def forget_that(scanner: Scanner) -> Iterator[UserMove]:
    """Read "forget that": it withdraws the rules just recited, or else undoes the last turn."""
    span, context = scanner.find(MemoryCue.FORGET_THAT), scanner.context
    if span is None or scanner.has_content(segment := scanner.segment_around(span), besides=span):
        return
    if scanner.find(MemoryCue.REMEMBER, within=segment) and "forget" in scanner.words(span):
        return  # "don't forget that"
    scanner.consume(segment)
    turns_down_the_offer = context.on_show and scanner.has_content(scanner.whole)
    if isinstance(context.after, TellMemory):
        yield from _forget_recited(context.after, context)
    elif context.rules and not context.last_moves:
        yield from _withdraw_all(context)
    elif not turns_down_the_offer:
        yield Undo()


def _forget_recited(recited: TellMemory, context: Context) -> Iterator[UserMove]:
    yield from _withdraw_all(context)
    if recited.about != "rules" and (context.history.choices or not context.rules):
        yield ForgetUser()


def _withdraw_all(context: Context) -> list[UserMove]:
    return [ProvideRelax(key, always=True) for key in context.rules]
