"""One user's conversations with one policy."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, replace

from numpy.random import Generator, default_rng

from advisor.catalog import Catalog
from advisor.dialogue import Conversation, Reply
from advisor.engine import Advisor, interpreter_for
from advisor.errors import AdvisorError
from advisor.language import DefaultInterpreter, Interpreter
from advisor.moves import UserMove
from advisor.personalization import Profile, Tally
from advisor.policies import load_policy
from advisor.policies.plug_ins import fault_of, load_plug_in
from advisor.retrieval import Ranker
from advisor.store.store import add_up
from simulator.experiments.population import FrozenPopulation
from simulator.experiments.settings import Experiment
from simulator.users import Outcome, converse, make_user
from simulator.users.speech import in_words
from simulator.users.user import has_tastes, tastes_of

FIRST_WARM_UP_USER = 1_000_000_000
WARM_UP_CONVERSATIONS = 4
SECONDS_A_DAY = 86_400
_TASTES, _DRIFT, _WISHES, _ANSWERS, _SAMPLE = range(5)


@dataclass(frozen=True)
class Stage:
    """What all the trials of an experiment share."""

    experiment: Experiment
    catalog: Catalog
    interpreter: Interpreter
    populations: Mapping[str, Tally]  # by policy
    has_tastes: bool = True  # the users' true preferences are known

    @classmethod
    def of(cls, experiment: Experiment) -> "Stage":
        catalog = experiment.load_catalog()
        if not catalog.attributes:
            raise AdvisorError(f"{catalog.name} has nothing to ask about. Name some --attributes.")
        # A misspelt name should not be reported as a crash.
        for policy in experiment.named_policies.values():
            load_policy(policy)
        _ranker(experiment)
        user = make_user(experiment.user_kind, catalog, default_rng(0))
        if experiment.drift:
            tastes_of(user, "--drift")
        interpreter = interpreter_for(catalog, model=experiment.model)
        # The warm-up is not measured, so it spends no calls to a language model.
        empty = cls(experiment, catalog, DefaultInterpreter(catalog), {}, has_tastes(user))
        populations = {p: add_up(empty._warm_up(p)) for p in experiment.named_policies}
        return replace(empty, interpreter=interpreter, populations=populations)

    def _warm_up(self, policy: str) -> Iterator[Tally]:
        """The tallies of users who are not in the experiment, if the policy's model keeps any."""
        for number in range(FIRST_WARM_UP_USER, FIRST_WARM_UP_USER + self.experiment.warm_up):
            trial = Trial(self, policy, number)
            for _ in range(WARM_UP_CONVERSATIONS):
                trial.converse()
                if trial.population.contribution is None:
                    return
            yield trial.population.contribution or {}


def _ranker(experiment: Experiment) -> Ranker | None:
    """A copy for each trial, so that no user's result depends on who ran before."""
    given = deepcopy(experiment.ranker)
    return None if given is None else load_plug_in(given, "ranker", {}, "score")


@dataclass
class _Calendar:
    """One conversation a day. It is apart from the trial, which its advisor must not keep alive."""

    day: int = 0

    def seconds(self) -> int:
        return self.day * SECONDS_A_DAY


class Trial:
    """Each purpose has a generator of its own, so no policy can shift another's users or goals."""

    chat: Conversation

    def __init__(self, stage: Stage, policy: str, number: int) -> None:
        self._experiment = experiment = stage.experiment
        self._policy, self._number = policy, number
        self._name = f"user{number}"
        self._calendar = _Calendar()
        with self.blame():
            self.user = make_user(experiment.user_kind, stage.catalog, self._rng(_TASTES))
            own = load_policy(deepcopy(experiment.named_policies[policy]))
            self.population = FrozenPopulation.around(
                own, stage.catalog, stage.populations.get(policy, {})
            )
            self._advisor = Advisor(
                stage.catalog,
                policy=self.population,
                interpreter=stage.interpreter,
                ranker=_ranker(experiment),
                seed=experiment.seed,
                clock=self._calendar.seconds,
            )
        self._wishes, self._drift = self._rng(_WISHES), self._rng(_DRIFT)
        self._answers = self._rng(_ANSWERS)

    @property
    def profile(self) -> Profile:
        return self._advisor.profile(self._name)

    def converse(self, lines: list[str] | None = None) -> Outcome:
        """Hold the next conversation. If `lines` is given, it is written there."""
        self._calendar.day += 1
        with self.blame():
            if self._experiment.drift and self._calendar.day > 1:
                tastes_of(self.user, "--drift").drift(self._experiment.drift, self._drift)
            self.user.begin(self._wishes)
            self.chat = self._advisor.start(self._name)

            def write(moves: list[UserMove], reply: Reply) -> None:
                typed = self.chat.transcript.turns[-1].text
                said = typed or in_words(moves, self._advisor.catalog, self._rng(_SAMPLE))
                (lines or []).extend([f"> {said}", reply.text])

            if lines is not None:
                lines.append(self.chat.reply.text)
            return converse(
                self.chat,
                self.user,
                self._experiment.manner,
                self._answers,
                None if lines is None else write,
            )

    @contextmanager
    def blame(self) -> Iterator[None]:
        """Stop the run at any exception, and say how to meet it again."""
        try:
            yield
        except Exception as error:
            seed, user = self._experiment.seed, self._number
            raise AdvisorError(
                f"The run of {self._policy} failed with seed {seed}, user {user}"
                f"{' (of the warm-up)' * (user >= FIRST_WARM_UP_USER)}, conversation "
                f"{self._calendar.day}: {fault_of(error)}. "
                f"To run only this user, add: --seed {seed} --first-user {user} --users 1"
            ) from error

    def _rng(self, purpose: int) -> Generator:
        return default_rng([self._experiment.seed, self._number, purpose])
