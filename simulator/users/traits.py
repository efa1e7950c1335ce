"""Goal users with the traits that Thompson's paper leaves to future work."""

from collections import deque

import numpy as np
from numpy.random import Generator

from advisor.catalog import Catalog, Floats
from advisor.dialogue import Reply
from advisor.moves import AcceptItem, Constraint, UserMove
from advisor.retrieval.filtering import allowed_codes
from simulator.users.goal import GoalUser
from simulator.users.tastes import CLEAR_FAVOURITES, Tastes

MOODS = 3
RECENT_CHOICES = 3  # conversations
HABIT_CHANCE = 0.8
_NEARLY_NEVER = 1e-12  # not 0, since the last value may be the only one to be had


class _TastesByMood(Tastes):
    """Tastes whose value weights are the mean over some moods."""

    def __init__(self, catalog: Catalog, rng: Generator) -> None:
        super().__init__(catalog, rng, CLEAR_FAVOURITES)
        self.moods = [Tastes(catalog, rng, concentration=0.5) for _ in range(MOODS)]
        self.values = {name: self._mean_over_moods(name) for name in self.values}

    def redraw(self, attribute: str, rng: Generator) -> None:
        """Draw the attribute anew in every mood."""
        super().redraw(attribute, rng)
        for mood in self.moods:
            mood.redraw(attribute, rng)
        self.values[attribute] = self._mean_over_moods(attribute)

    def _mean_over_moods(self, attribute: str) -> Floats:
        return np.asarray(np.mean([mood.values[attribute] for mood in self.moods], axis=0))


class CombiningUser(GoalUser):
    """A user in one of three moods, each with its tastes: Mexican and cheap, or French and dear."""

    def draw_tastes(self, rng: Generator) -> Tastes:
        """Draw tastes that differ by mood."""
        tastes = _TastesByMood(self.catalog, rng)
        self._moods, self._mood = tastes.moods, tastes.moods[0]
        return tastes

    def draw_goal(self, rng: Generator) -> None:
        """Draw a mood, and then a goal from that mood's tastes."""
        self._mood = self._moods[rng.integers(MOODS)]
        super().draw_goal(rng)

    def liking(self, attribute: str) -> Floats:
        """Return the odds of each value in the present mood."""
        return self._mood.values[attribute]


class VaryingUser(GoalUser):
    """A user who seeks variety, and so repeats neither their main wish nor a recent choice."""

    def __init__(self, catalog: Catalog, rng: Generator) -> None:
        super().__init__(catalog, rng)
        self._last: Constraint | None = None
        self._recent: deque[str] = deque(maxlen=RECENT_CHOICES)

    def draw_goal(self, rng: Generator) -> None:
        """Draw a goal, and remember its most important wish."""
        super().draw_goal(rng)
        self._last = next(iter(self.goal.values()), None)

    def liking(self, attribute: str) -> Floats:
        """Return the usual odds, but almost none for the last goal's most important wish."""
        liking = super().liking(attribute).copy()
        if self._last and self._last.attribute == attribute:
            liking[allowed_codes(self.catalog.columns[attribute], self._last)] *= _NEARLY_NEVER
        return liking

    def accepts(self, item_id: str) -> bool:
        """Accept an item that meets the goal, but a recent choice only if nothing else does."""
        if item_id in self._recent:
            others = {
                self.catalog.id_at(row)
                for row in self.matching_rows(*self.goal.values())[: RECENT_CHOICES + 1]
            }
            return super().accepts(item_id) and others <= set(self._recent)
        return super().accepts(item_id)

    def respond(self, reply: Reply, rng: Generator) -> list[UserMove]:
        """Answer as a goal user does, and remember any item accepted."""
        moves = super().respond(reply, rng)
        if isinstance(moves[0], AcceptItem):
            self._recent.append(moves[0].item_id or (reply.item.id if reply.item else ""))
        return moves


class HabitualUser(GoalUser):
    """A user who mostly wants exactly what they wanted last time."""

    _habit: dict[str, Constraint] | None = None

    def draw_goal(self, rng: Generator) -> None:
        """Repeat the last goal with the chance HABIT_CHANCE, or else draw a new one."""
        if self._habit is not None and rng.random() < HABIT_CHANCE:
            self.goal = dict(self._habit)
        else:
            super().draw_goal(rng)
            self._habit = {
                name: wish for name, wish in self.goal.items() if name != self.expendable
            }
