"""Naming a policy, ranker, user or recommender: `entropy`, `mine:Brief`, `mf(factors=50)`."""

import sys
import tomllib
from collections.abc import Mapping
from functools import partial
from importlib import import_module
from inspect import isclass, isfunction, signature
from pathlib import Path
from typing import Any

from advisor.errors import AdvisorError, unknown_name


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
    """What the name stands for. With settings, it is a `partial` of a class or a function."""
    name, _, written = spec.partition("(")
    found = _imported(name.strip(), what, built_in)
    try:
        settings = tomllib.loads(f"all = {{{written.strip().removesuffix(')')}}}")["all"]
    except tomllib.TOMLDecodeError as error:
        raise AdvisorError(
            f"Cannot read the settings in {spec}. "
            'Write them like mf(factors=50, damping=2.5), cf(shrink=true) or name(word="text").'
        ) from error
    if not settings:
        return found
    if not (isclass(found) or isfunction(found)):
        raise AdvisorError(f"{name} is an object, so it takes no settings. Name its class.")
    try:
        signature(found).bind_partial(**settings)
    except TypeError as error:
        known = ", ".join(signature(found).parameters) or "none"
        raise AdvisorError(
            f"Cannot make the {what} {spec}: {error}. Its settings: {known}."
        ) from error
    return partial(found, **settings)


def _imported(spec: str, what: str, built_in: Mapping[str, str]) -> Any:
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
