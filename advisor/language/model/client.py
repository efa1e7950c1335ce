"""Calling a language model: one prompt in, one JSON object out, within a time limit."""

import json
import math
import os
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from threading import Thread
from typing import Any

from advisor.errors import AdvisorError, requires_extra
from advisor.moves.json_schema import JsonSchema

Complete = Callable[[str, JsonSchema], str]
Model = str | Complete  # a name that the llm library knows, or a function that returns JSON

TIMEOUT_SETTING = "ADVISOR_MODEL_TIMEOUT"
DEFAULT_TIMEOUT = 20.0  # seconds
_LONGEST_TIMEOUT = 3600


class ModelError(AdvisorError):
    """A call to a model that gave nothing to use.

    Attributes:
        outcome: What went wrong, as the end of the sentence "The language model …".
    """

    def __init__(self, outcome: str, detail: object) -> None:
        super().__init__(f"The language model {outcome}: {detail!s:.300}")
        self.outcome = outcome


class UnusableAnswerError(ModelError):
    """A refusal, or anything else that is not the JSON that was asked for."""

    def __init__(self, detail: object) -> None:
        super().__init__("gave no answer that I can use", detail)


class ModelClient:
    """A caller of one language model, with a time limit. Threads may share one.

    Args:
        model: A name that the llm library knows, or a function of a prompt and a JSON schema.
        default_timeout: The seconds to wait, unless ADVISOR_MODEL_TIMEOUT is set.

    Raises:
        AdvisorError: The model is unknown or has no key, or the time limit is not valid.
    """

    def __init__(self, model: Model, *, default_timeout: float = DEFAULT_TIMEOUT) -> None:
        if isinstance(model, str):
            model = _NamedModel(model).validate()
        elif not callable(model):
            raise AdvisorError(
                f"A model is a name or a function of a prompt and a schema, not {model!r:.60}."
            )
        self._complete = model
        self._timeout = _timeout(default_timeout)

    def ask(self, prompt: str, schema: JsonSchema) -> dict[str, Any]:
        """Send a prompt, and return the JSON object in the model's answer.

        Raises:
            ModelError: The model failed, took too long, or gave no JSON object.
        """
        answer = Future[str]()
        # A daemon, since a call that hangs can neither be cancelled nor be allowed to block exit.
        Thread(target=self._call, args=(prompt, schema, answer), daemon=True).start()
        try:
            failure = answer.exception(self._timeout)
        except TimeoutError:
            cure = f"over {self._timeout:g} s. To wait longer, set {TIMEOUT_SETTING}."
            raise ModelError("took too long", cure) from None
        if failure:
            raise ModelError("could not be reached", f"{type(failure).__name__}: {failure}")
        return _extract_object(str(answer.result()))

    def _call(self, prompt: str, schema: JsonSchema, answer: Future[str]) -> None:
        try:
            answer.set_result(self._complete(prompt, schema))
        except Exception as error:  # each provider's library has errors of its own
            answer.set_exception(error)


@dataclass(frozen=True)
class _NamedModel:
    """A model of the llm library. It holds only the name, so that it can be pickled."""

    name: str

    def validate(self) -> "_NamedModel":
        """Return the model, once it is known to exist and to have its key."""
        with requires_extra("llm", "A language model"):
            import llm
        try:
            llm.get_model(self.name or "(no name)").get_key()
        except llm.UnknownModelError:
            raise AdvisorError(
                f'There is no model "{self.name}". "llm models" lists those that are known, and '
                '"llm install PLUGIN" adds more, such as llm-anthropic or llm-ollama.'
            ) from None
        except llm.NeedsKeyException as error:
            raise AdvisorError(f'The model "{self.name}" needs a key. {error}.') from None
        return self

    def __call__(self, prompt: str, schema: JsonSchema) -> str:
        import llm

        model = llm.get_model(self.name)
        # The prompts spell the answer's form out, for models that take no schema.
        given = schema if model.supports_schema else None
        return model.prompt(prompt, schema=given, stream=False).text()


def _timeout(default: float) -> float:
    given = os.environ.get(TIMEOUT_SETTING) or default
    try:
        seconds = float(given)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds <= _LONGEST_TIMEOUT:
        raise AdvisorError(
            f"{TIMEOUT_SETTING} is a number of seconds up to {_LONGEST_TIMEOUT}, not {given!r}."
        )
    return seconds


def _extract_object(answer: str) -> dict[str, Any]:
    """Extract the JSON object from an answer, which may wrap it in a sentence or a code fence."""
    try:
        found: dict[str, Any] = json.loads(answer[answer.index("{") : answer.rindex("}") + 1])
        json.dumps(found, ensure_ascii=False).encode()  # JSON can spell half a character
    except (ValueError, RecursionError):
        raise UnusableAnswerError(f"no JSON object in {answer!r:.200}") from None
    return found
