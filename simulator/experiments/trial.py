"""A trial, which is one user's conversations with one policy, and what trials share."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, replace

from numpy.random import Generator, default_rng

from advisor.catalog import Catalog
from advisor.dialogue import Conversation, Reply
from advisor.engine import interpreter_for
from advisor.errors import AdvisorError
from advisor.language import DefaultInterpreter, Interpreter
from advisor.moves import UserMove
from advisor.personalization import PaperModel, Profile, Tally
from advisor.policies import load_policy, model_of
from advisor.policies.halving import HalvingPolicy
from advisor.policies.plug_ins import describe_error, load_plug_in
from advisor.retrieval import Ranker
from advisor.store.summaries import sum_tallies
from simulator.experiments.population import FrozenPopulationPolicy, SingleUserAdvisor
from simulator.experiments.real_users import RealUsers
from simulator.experiments.settings import Experiment
from simulator.users import Outcome, SimulatedUser, converse, make_user
from simulator.users.recorded import RECORDED_USERS
from simulator.users.speech import verbalize
from simulator.users.user import has_tastes, require_tastes

FIRST_WARM_UP_USER = 1_000_000_000
WARM_UP_CONVERSATIONS = 4
SECONDS_A_DAY = 86_400
# The purposes that have a random generator of their own.
_TASTES, _DRIFT, _WISHES, _ANSWERS, _SAMPLE = range(5)


@dataclass(frozen=True)
class Setup:
    """What all the trials of an experiment share."""

    experiment: Experiment
    catalog: Catalog
    interpreter: Interpreter
    populations: Mapping[str, Tally]  # by policy
    has_tastes: bool = True  # the users' true preferences are known
    real_users: RealUsers | None = None

    @classmethod
    def prepare(cls, experiment: Experiment) -> "Setup":
        """Load the catalog and any real users, check the plug-ins, and run the warm-up."""
        catalog = experiment.load_catalog()
        if not catalog.attributes:
            raise AdvisorError(f"{catalog.name} has nothing to ask about. Name some --attributes.")
        # A misspelt name should not be reported as a crash.
        for policy in experiment.named_policies.values():
            load_policy(policy)
        _load_ranker(experiment)
        real = None
        if (targets := experiment.targets) is not None:
            history, columns = experiment.history, experiment.columns
            real = RealUsers.read(catalog, history, targets, columns, experiment.seed)
            experiment = _limit_to_targets(real, experiment)
        # The warm-up is not measured, so it spends no calls to a language model.
        empty = cls(experiment, catalog, DefaultInterpreter(catalog), {}, real_users=real)
        user = empty.user(experiment.first_user, default_rng(0))
        if experiment.drift:
            require_tastes(user, "--drift")
        return replace(
            empty,
            interpreter=interpreter_for(catalog, model=experiment.model),
            populations={p: sum_tallies(empty._warm_up(p)) for p in experiment.named_policies},
            has_tastes=has_tastes(user),
        )

    @property
    def notes(self) -> list[str]:
        """Notes on what was left out of the real users' tables."""
        if (real := self.real_users) is None:
            return []
        experiment = self.experiment
        return [
            *real.notes,
            *real.unused_target_notes(experiment.user_numbers, experiment.conversations),
            *self._ignored_history_notes(),
        ]

    def _ignored_history_notes(self) -> Iterator[str]:
        """Warn of each policy that cannot use the history, since it is then a weak baseline."""
        if self.experiment.history is None:
            return
        for name, given in self.experiment.named_policies.items():
            policy = load_policy(given)
            has_paper_model = isinstance(model_of(policy, self.catalog).model, PaperModel)
            if has_paper_model and not isinstance(policy, HalvingPolicy):
                yield (
                    f"{name} has the paper's user model, which does not use the history. "
                    """For a baseline that does, try hybrid(policy="entropy", model="adaptive")."""
                )

    def user(self, number: int, rng: Generator) -> SimulatedUser:
        """Make the user with this number, as they are before any conversation."""
        if (real := self.real_users) is None:
            return make_user(self.experiment.user_kind, self.catalog, rng)
        return RECORDED_USERS[self.experiment.accept](self.catalog, real.targets_of(number))

    def conversations(self, number: int, most: int) -> int:
        """Return how many conversations a user holds: `most`, unless their targets run out."""
        return min(most, len(self.real_users.targets_of(number))) if self.real_users else most

    def _warm_up(self, policy: str) -> Iterator[Tally]:
        """Yield the tallies of users outside the experiment, if the policy's model keeps any."""
        setup, count = self, self.experiment.warm_up
        numbers = range(FIRST_WARM_UP_USER, FIRST_WARM_UP_USER + count)
        if self.real_users:
            past = self.real_users.warm_up_users(WARM_UP_CONVERSATIONS, self.experiment.seed)
            setup, numbers = replace(self, real_users=past), range(min(count, len(past.names)))
        for number in numbers:
            trial = Trial(setup, policy, number, is_warm_up=True)
            for _ in range(setup.conversations(number, WARM_UP_CONVERSATIONS)):
                trial.converse()
                if trial.population.contribution is None:
                    return
            yield trial.population.contribution or {}


def _limit_to_targets(real: RealUsers, experiment: Experiment) -> Experiment:
    """Return the experiment with no more users and conversations than there are targets for."""
    numbers = range(len(real.names))[experiment.first_user :][: experiment.users]
    if not numbers:
        raise AdvisorError(
            f"The users are numbered 0 to {len(real.names) - 1}. Give a lower --first-user."
        )
    longest = max(len(real.targets_of(number)) for number in numbers)
    limited = replace(
        experiment, users=len(numbers), conversations=min(experiment.conversations, longest)
    )
    limited.check_size()
    return limited


def _load_ranker(experiment: Experiment) -> Ranker | None:
    """Load a new copy of the ranker, so that no user's result depends on who ran before."""
    given = deepcopy(experiment.ranker)
    return None if given is None else load_plug_in(given, "ranker", {}, "score")


@dataclass
class _Calendar:
    """A clock that moves a day for each conversation.

    It is apart from the trial, which its advisor must not keep alive.
    """

    day: int = 0

    def seconds(self) -> int:
        """Return the time on the current day."""
        return self.day * SECONDS_A_DAY


class Trial:
    """One simulated user's conversations with one policy, on an advisor of their own.

    Each purpose has its own random generator, so no policy can change the users or their goals.
    """

    chat: Conversation

    def __init__(self, setup: Setup, policy: str, number: int, *, is_warm_up: bool = False) -> None:
        self._experiment = experiment = setup.experiment
        self._policy, self._number = policy, number
        self._is_warm_up = is_warm_up or number >= FIRST_WARM_UP_USER
        real = setup.real_users
        self._name = real.names[number] if real else f"user{number}"
        self._calendar = _Calendar()
        with self.explain_errors():
            self.user = setup.user(number, self._rng(_TASTES))
            own = load_policy(deepcopy(experiment.named_policies[policy]))
            self.population = FrozenPopulationPolicy.wrap(
                own, setup.catalog, setup.populations.get(policy, {})
            )
            self._advisor = SingleUserAdvisor(
                setup.catalog,
                policy=self.population,
                interpreter=setup.interpreter,
                ranker=_load_ranker(experiment),
                seed=experiment.seed,
                clock=self._calendar.seconds,
            )
            if real:
                self._advisor.history = real.everyones_choices
                own_history = real.history.get(self._name, ())
                self._advisor.import_history((self._name, item_id) for item_id in own_history)
        self._wishes, self._drift = self._rng(_WISHES), self._rng(_DRIFT)
        self._answers = self._rng(_ANSWERS)

    @property
    def profile(self) -> Profile:
        """What the policy has learned of the user so far."""
        return self._advisor.profile(self._name)

    def converse(self, lines: list[str] | None = None) -> Outcome:
        """Hold the next conversation. If `lines` is given, append what is said to it."""
        self._calendar.day += 1
        with self.explain_errors():
            if self._experiment.drift and self._calendar.day > 1:
                require_tastes(self.user, "--drift").drift(self._experiment.drift, self._drift)
            self.user.begin(self._wishes)
            self.chat = self._advisor.start(self._name)

            def write(moves: list[UserMove], reply: Reply) -> None:
                typed = self.chat.transcript.turns[-1].text
                said = typed or verbalize(moves, self._advisor.catalog, self._rng(_SAMPLE))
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
    def explain_errors(self) -> Iterator[None]:
        """Turn any exception into an AdvisorError that says how to reproduce it."""
        try:
            yield
        except Exception as error:
            seed, user = self._experiment.seed, self._number
            cure = f"To run only this user, add: --seed {seed} --first-user {user} --users 1"
            if self._is_warm_up and self._experiment.targets is not None:
                cure = "To do without the warm-up, add: --warm-up 0"  # no number names its users
            who = f"user {user} (of the warm-up)" if self._is_warm_up else f"user {user}"
            raise AdvisorError(
                f"The run of {self._policy} failed with seed {seed}, {who}, conversation "
                f"{self._calendar.day}: {describe_error(error)}. {cure}"
            ) from error

    def _rng(self, purpose: int) -> Generator:
        return default_rng([self._experiment.seed, self._number, purpose])
