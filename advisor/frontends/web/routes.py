"""The JSON API. The docstrings are its OpenAPI descriptions."""

from functools import lru_cache, partial
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Query

from advisor.frontends.follow_ups import is_new_search
from advisor.frontends.host import Host, Rate, acquaintance
from advisor.frontends.ratings import rating_in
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
from advisor.frontends.web.picker import ValueQuery
from advisor.frontends.web.queueing import WriterQueue
from advisor.frontends.web.sessions import SessionCache
from advisor.frontends.web.views import Viewer, digest_of
from advisor.frontends.web.visitors import Visitor
from advisor.language import DefaultInterpreter
from advisor.language.generation.profile_words import profile_words
from advisor.moves import Quit, move_from_dict

_NO_FURTHER = "This conversation can go no further. Start a new one."
_MOVED_ON = "The conversation has moved on, perhaps in another tab."
_CHANGED = "The catalog has just changed, so that was not sent. Please look again."
_RATED = "Thank you."
_OFF_THE_SCALE = "How was it? Please give a whole number from 1 (poor) to 5 (great)."


def api(host: Host, rate: Rate | None) -> APIRouter:
    """The API's routes. With `rate`, a conversation can be rated."""
    routes = APIRouter(prefix="/api", responses={"4XX": {"model": Problem}})
    sessions, queued = SessionCache(host), [Depends(WriterQueue())]
    # The host's catalog may be replaced while it is served.
    viewer_of = lru_cache(2)(partial(Viewer, asks_rating=rate is not None))
    reader_of = lru_cache(2)(DefaultInterpreter)

    @routes.get("/welcome")
    def welcome(user: Visitor) -> Welcome:
        """A greeting, and the conversations that you can go on with."""
        hello = "Welcome back." if host.profile(user).conversations else "Hello."
        greeting = f"{hello} {acquaintance(host.catalog)}"
        return Welcome(greeting=greeting, unfinished=host.unfinished(user))

    @routes.post("/conversations", status_code=201, dependencies=queued)
    def start(user: Visitor) -> View:
        """Start a conversation. Its first reply already asks or offers something."""
        with sessions.started(user) as chat:
            return viewer_of(chat.catalog).view(chat)

    @routes.get("/conversations/{conversation}")
    def resume(conversation: str, user: Visitor) -> View:
        """One of your conversations, open or over, with all that was said."""
        with sessions.viewed(user, conversation) as chat:
            return viewer_of(chat.catalog).view(chat)

    @routes.post("/conversations/{conversation}/turns", dependencies=queued)
    def take_turn(conversation: str, turn: Turn, user: Visitor) -> View:
        """Say something, or send moves."""
        moves = list(map(move_from_dict, turn.moves or ()))
        with sessions.opened(user, conversation) as chat:
            taken = len(chat.transcript.turns) - 1
            if chat.reply.done or (taken >= limits.TURNS and moves != [Quit()]):
                raise HTTPException(409, _NO_FURTHER)
            if turn.after not in (None, taken):
                raise HTTPException(409, _MOVED_ON)
            if turn.digest is not None and turn.digest != digest_of(chat.reply):
                raise HTTPException(409, _CHANGED)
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
        with sessions.opened(user, conversation) as chat:
            taken = len(chat.transcript.turns) - 1
            if not chat.reply.done or turn.after not in (None, taken):
                raise HTTPException(409, _MOVED_ON)
            viewer, reader = viewer_of(chat.catalog), reader_of(chat.catalog)
            if rate and turn.text and (rating := rating_in(turn.text)) is not None:
                if rating:
                    rate(chat.id, rating)
                view = viewer.remark(chat, turn.text, _RATED if rating else _OFF_THE_SCALE)
                return FollowUp(**dict(view), is_new_search=False, rating=rating or None)
            if taken >= limits.TURNS:
                raise HTTPException(409, _NO_FURTHER)
            reply = chat.follow_up(said)
            is_new = turn.text is not None and is_new_search(turn.text, reply, reader)
            return FollowUp(**dict(viewer.follow_up(chat, said)), is_new_search=is_new)

    @routes.get("/conversations/{conversation}/values")
    def list_values(
        conversation: str, query: Annotated[ValueQuery, Query()], user: Visitor
    ) -> Values:
        """Every value of one of the view's `filters`, a page at a time. It is not a turn."""
        with sessions.viewed(user, conversation) as chat:
            return viewer_of(chat.catalog).picker.values(chat.reply.search, query)

    if rate:

        @routes.put("/conversations/{conversation}/rating", status_code=204, dependencies=queued)
        def give_rating(conversation: str, given: Rating, user: Visitor) -> None:
            """Rate a conversation that you have finished. The latest rating counts."""
            with sessions.opened(user, conversation) as chat:
                if not chat.reply.done:
                    raise HTTPException(409, "Finish the conversation before you rate it.")
                rate(chat.id, given.rating)

    @routes.get("/profile")
    def show_profile(user: Visitor) -> Knowledge:
        """What has been learned about you."""
        profile = host.profile(user)
        sentences = profile_words(profile).splitlines()
        return Knowledge(conversations=profile.conversations, sentences=sentences)

    @routes.delete("/profile", status_code=204, dependencies=queued)
    def forget(user: Visitor) -> None:
        """Erase your conversations, and all that was learned from them."""
        sessions.forget(user)

    return routes
