"""The routes for conversations and the profile. Their docstrings are their OpenAPI descriptions."""

from functools import lru_cache, partial
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Query

from advisor.dialogue import Conversation
from advisor.frontends.backend import Backend, RatingCallback, introduce_catalog
from advisor.frontends.follow_ups import is_new_search
from advisor.frontends.ratings import OFF_THE_SCALE, parse_rating
from advisor.frontends.web import limits
from advisor.frontends.web.models import (
    FollowUp,
    Knowledge,
    Problem,
    Rating,
    Turn,
    Values,
    View,
    Welcome,
)
from advisor.frontends.web.queueing import WriterQueue
from advisor.frontends.web.sessions import SessionCache
from advisor.frontends.web.value_lists import ValueQuery
from advisor.frontends.web.views import ViewBuilder, digest_of, turns_taken
from advisor.frontends.web.visitors import Visitor
from advisor.language import DefaultInterpreter
from advisor.language.generation.profile_words import profile_words
from advisor.moves import Quit, move_from_dict

_NO_FURTHER = "This conversation can go no further. Start a new one."
_MOVED_ON = "The conversation has moved on, perhaps in another tab."
_CHANGED = "The catalog has just changed, so that was not sent. Please look again."
_RATED = "Thank you."
_RATE_AGAIN = "How was it? Please give a whole number from 1 (poor) to 5 (great)."


def conversation_router(backend: Backend, rate: RatingCallback | None) -> APIRouter:
    """Create the routes for conversations and the profile; with `rate`, for ratings too."""
    routes = APIRouter(prefix="/api", responses={"4XX": {"model": Problem}})
    sessions, queued = SessionCache(backend), [Depends(WriterQueue())]
    # The backend's catalog may be replaced while it is served.
    viewer_of = lru_cache(2)(partial(ViewBuilder, asks_rating=rate is not None))
    interpreter_of = lru_cache(2)(DefaultInterpreter)

    @routes.get("/welcome")
    def welcome(user: Visitor) -> Welcome:
        """A greeting, and the conversations that you can go on with."""
        hello = "Welcome back." if backend.profile(user).conversations else "Hello."
        greeting = f"{hello} {introduce_catalog(backend.catalog)}"
        return Welcome(greeting=greeting, unfinished=backend.unfinished(user))

    @routes.post("/conversations", status_code=201, dependencies=queued)
    def start(user: Visitor) -> View:
        """Start a conversation. Its first reply already asks or offers something."""
        with sessions.start(user) as chat:
            return viewer_of(chat.catalog).view(chat)

    @routes.get("/conversations/{conversation}")
    def resume(conversation: str, user: Visitor) -> View:
        """One of your conversations, open or over, with all that was said."""
        with sessions.open_to_read(user, conversation) as chat:
            return viewer_of(chat.catalog).view(chat)

    @routes.post("/conversations/{conversation}/turns", dependencies=queued)
    def take_turn(conversation: str, turn: Turn, user: Visitor) -> View:
        """Say something, or send moves."""
        moves = list(map(move_from_dict, turn.moves or ()))
        with sessions.open(user, conversation) as chat:
            _check_turn(chat, turn, is_quit=moves == [Quit()])
            if turn.text is None:
                chat.send(moves)
            else:
                chat.say(turn.text)
            return viewer_of(chat.catalog).view(chat, since=-1)

    @routes.post("/conversations/{conversation}/follow-ups", dependencies=queued)
    def follow_up(conversation: str, turn: Turn, user: Visitor) -> FollowUp:
        """After the close, ask about the chosen item, or undo the choice and so reopen it.

        Where the view `asks_rating`, a text such as "4" or "five stars" is the rating.
        """
        said = list(map(move_from_dict, turn.moves or ())) if turn.text is None else turn.text
        with sessions.open(user, conversation) as chat:
            taken = turns_taken(chat)
            if not chat.reply.done or turn.after not in (None, taken):
                raise HTTPException(409, _MOVED_ON)
            viewer, interpreter = viewer_of(chat.catalog), interpreter_of(chat.catalog)
            if rate and turn.text and (rating := parse_rating(turn.text)) is not None:
                return _take_rating(chat, turn.text, rating, rate, viewer)
            if taken >= limits.TURNS:
                raise HTTPException(409, _NO_FURTHER)
            reply = chat.follow_up(said)
            is_new = turn.text is not None and is_new_search(turn.text, reply, interpreter)
            return FollowUp(**dict(viewer.follow_up(chat, said)), is_new_search=is_new)

    @routes.get("/conversations/{conversation}/values")
    def list_values(
        conversation: str, query: Annotated[ValueQuery, Query()], user: Visitor
    ) -> Values:
        """Every value of one of the view's `filters`, a page at a time. It is not a turn."""
        with sessions.open_to_read(user, conversation) as chat:
            return viewer_of(chat.catalog).value_lister.values(chat.reply.search, query)

    if rate:

        @routes.put("/conversations/{conversation}/rating", status_code=204, dependencies=queued)
        def give_rating(conversation: str, given: Rating, user: Visitor) -> None:
            """Rate a conversation that you have finished. The latest rating counts."""
            with sessions.open(user, conversation) as chat:
                if not chat.reply.done:
                    raise HTTPException(409, "Finish the conversation before you rate it.")
                rate(chat.id, given.rating)

    @routes.get("/profile")
    def show_profile(user: Visitor) -> Knowledge:
        """What has been learned about you."""
        profile = backend.profile(user)
        sentences = profile_words(profile).splitlines()
        return Knowledge(conversations=profile.conversations, sentences=sentences)

    @routes.delete("/profile", status_code=204, dependencies=queued)
    def forget(user: Visitor) -> None:
        """Erase your conversations, and all that was learned from them."""
        sessions.forget(user)

    return routes


def _check_turn(chat: Conversation, turn: Turn, *, is_quit: bool) -> None:
    """Refuse a turn that the conversation has no room for, or that answers an outdated view."""
    taken = turns_taken(chat)
    if chat.reply.done or (taken >= limits.TURNS and not is_quit):
        raise HTTPException(409, _NO_FURTHER)
    if turn.after not in (None, taken):
        raise HTTPException(409, _MOVED_ON)
    if turn.digest is not None and turn.digest != digest_of(chat.reply):
        raise HTTPException(409, _CHANGED)


def _take_rating(
    chat: Conversation, text: str, rating: int, rate: RatingCallback, viewer: ViewBuilder
) -> FollowUp:
    """Record a typed rating, or ask again if it is off the scale."""
    if rating == OFF_THE_SCALE:
        return FollowUp(**dict(viewer.remark(chat, text, _RATE_AGAIN)), is_new_search=False)
    rate(chat.id, rating)
    return FollowUp(**dict(viewer.remark(chat, text, _RATED)), is_new_search=False, rating=rating)
