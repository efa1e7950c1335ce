"""Finding a policy by name. Built-in ones come through the same door as a user's own."""

import sys
from collections.abc import Mapping
from importlib import import_module
from pathlib import Path
from typing import Any

from advisor.errors import AdvisorError, unknown_name
from advisor.policies.policy import Policy

POLICIES = {
    "adaptive": "advisor.policies.adaptive:AdaptivePolicy",
    "paper": "advisor.policies.paper:PaperPolicy",
    "static": "advisor.policies.baselines:StaticPolicy",
    "random": "advisor.policies.baselines:RandomPolicy",
    "entropy": "advisor.policies.baselines:EntropyPolicy",
}


def load_policy(policy: str | Policy) -> Policy:
    found: Policy = load_plug_in(policy, "policy", POLICIES, "decide")
    return found


def load_plug_in(spec: object, what: str, built_in: Mapping[str, str], method: str) -> Any:
    """The object itself, or the one named: a built-in name, or `module:name`.

    A class or a function is called, with no arguments, to make the object.
    """
    found = import_named(spec, what, built_in) if isinstance(spec, str) else spec
    if isinstance(found, type) or (callable(found) and not hasattr(found, method)):
        try:
            found = found()
        except TypeError as error:
            raise AdvisorError(
                f"The {what} {spec} cannot be made without arguments ({error}). "
                f"Name a class with a {method} method, or an instance of one."
            ) from error
    if not callable(getattr(found, method, None)):
        raise AdvisorError(f"{spec!r} is not a {what}: give it a {method} method.")
    return found


def import_named(spec: str, what: str, built_in: Mapping[str, str]) -> Any:
    module, _, name = built_in.get(spec, spec).partition(":")
    if not module or not name:
        raise unknown_name(f"There is no {what}", spec, [*built_in, "module:name"])
    # An installed command does not look in the working folder, where a user's module usually is.
    if spec not in built_in and str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    try:
        return getattr(import_module(module), name)
    except (ImportError, AttributeError, SyntaxError, TypeError) as error:
        raise AdvisorError(
            f"Cannot load the {what} {spec}: {error}. "
            "Write it as module:name, for a module that is installed or in this folder."
        ) from error
