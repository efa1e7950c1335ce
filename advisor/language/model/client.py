"""Calling a language model: one prompt in, one JSON object out, within a time limit."""

import json
import math
import os
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from threading import Thread
from typing import Any

from advisor.errors import AdvisorError, needing_extra
from advisor.moves.json_schema import JsonSchema

Complete = Callable[[str, JsonSchema], str]
Model = str | Complete  # a name that the llm library knows, or a function that returns JSON

TIMEOUT_SETTING = "ADVISOR_MODEL_TIMEOUT"
DEFAULT_TIMEOUT = 20.0  # seconds


class ModelError(AdvisorError):
    """A call that gave nothing to use. `outcome` completes the sentence "The model …"."""

    def __init__(self, outcome: str, detail: object) -> None:
        super().__init__(f"The language model {outcome}: {detail!s:.300}")
        self.outcome = outcome


class UnusableAnswerError(ModelError):
    """A refusal, or anything else that is not the JSON that was asked for."""

    def __init__(self, detail: object) -> None:
        super().__init__("gave no answer that I can use", detail)


class ModelClient:
    """A model that is known to exist and to have its key. Threads may share one."""

    def __init__(self, model: Model, *, default_timeout: float = DEFAULT_TIMEOUT) -> None:
        if isinstance(model, str):
            model = _NamedModel(model).checked()
        elif not callable(model):
            raise AdvisorError(
                f"A model is a name or a function of a prompt and a schema, not {model!r:.60}."
            )
        self._complete = model
        self._timeout = _timeout(default_timeout)

    def ask(self, prompt: str, schema: JsonSchema) -> dict[str, Any]:
        """The object in the model's answer. Raises `ModelError`."""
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
        return _object_in(str(answer.result()))

    def _call(self, prompt: str, schema: JsonSchema, answer: Future[str]) -> None:
        try:
            answer.set_result(self._complete(prompt, schema))
        except Exception as error:  # each provider's library has errors of its own
            answer.set_exception(error)


@dataclass(frozen=True)
class _NamedModel:
    """Only the name is held, so that it can be sent to another process."""

    name: str

    def checked(self) -> "_NamedModel":
        with needing_extra("llm", "A language model"):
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
    if not 0 < seconds <= 3600:
        raise AdvisorError(f"{TIMEOUT_SETTING} is a number of seconds up to 3600, not {given!r}.")
    return seconds


def _object_in(answer: str) -> dict[str, Any]:
    """Models that take no schema often wrap the object in a sentence or a code fence."""
    try:
        found: dict[str, Any] = json.loads(answer[answer.index("{") : answer.rindex("}") + 1])
        json.dumps(found, ensure_ascii=False).encode()  # JSON can spell half a character
    except (ValueError, RecursionError):
        raise UnusableAnswerError(f"no JSON object in {answer!r:.200}") from None
    return found
