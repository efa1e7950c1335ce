"""Naming a policy, ranker, user or recommender: `entropy`, `mine:Brief`, `mf(factors=50)`."""

import json
import sys
import traceback
from collections.abc import Mapping
from functools import partial
from importlib import import_module
from inspect import isclass, isfunction, signature
from pathlib import Path
from typing import Any

from advisor.catalog.toml_text import parse_toml
from advisor.errors import AdvisorError, unknown_name

_NAMED_BY_USER: set[str] = set()  # modules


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
        raise AdvisorError(f"{spec!r} cannot be the {what}: give it a {method} method.")
    return found


def import_named(spec: str, what: str, built_in: Mapping[str, str]) -> Any:
    """What the name stands for. With settings, it is a `partial` of a class or a function."""
    name, _, written = spec.partition("(")
    found = _imported(name.strip(), what, built_in)
    try:
        settings = parse_toml(f"all = {{{written.strip().removesuffix(')')}}}")["all"]
    except ValueError as error:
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


def spec_of(plug_in: object) -> str:
    """The name that `import_named` reads back. A setting that cannot be written is `...`."""
    if isinstance(plug_in, str):
        return plug_in
    made_by: Any = plug_in if isclass(plug_in) or isfunction(plug_in) else type(plug_in)
    name, written = f"{made_by.__module__}:{made_by.__name__}", []
    for key, parameter in signature(made_by).parameters.items() if made_by is not plug_in else ():
        value = getattr(plug_in, key, ...)
        if isinstance(value, str | int | float):
            written += [f"{key}={json.dumps(value)}"] * (value != parameter.default)
        elif type(value) is not type(parameter.default) or repr(value) != repr(parameter.default):
            written.append(f"{key}=...")
    return f"{name}({', '.join(written)})" if written else name


def fault_in_plug_in(error: BaseException) -> str | None:
    """The error and its line in a module that the user named, if it came through one."""
    places = [
        (frame.f_code.co_filename, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__") in _NAMED_BY_USER
    ]
    return _one_line(error, *places[-1]) if places else None


def fault_of(error: BaseException) -> str:
    """The error in one line: where a plug-in met it, or else where it was raised."""
    last = traceback.extract_tb(error.__traceback__)[-1]
    return fault_in_plug_in(error) or _one_line(error, last.filename, last.lineno)


def _one_line(error: BaseException, file: str, line: int | None) -> str:
    return f"{type(error).__name__}: {error} ({Path(file).name}, line {line})"


def _imported(spec: str, what: str, built_in: Mapping[str, str]) -> Any:
    module, _, name = built_in.get(spec, spec).partition(":")
    if not module or not name:
        raise unknown_name(f"There is no {what}", spec, [*built_in, "module:name"])
    if spec not in built_in:
        _NAMED_BY_USER.add(module)
        # An installed command does not look in the working folder, where such a module usually is.
        if str(Path.cwd()) not in sys.path:
            sys.path.append(str(Path.cwd()))
    try:
        return getattr(import_module(module), name)
    except (ImportError, AttributeError, SyntaxError, TypeError) as error:
        is_found = isinstance(error, SyntaxError) or (
            isinstance(error, ImportError) and not module.startswith(error.name or "")
        )
        cure = "Write it as module:name, for a module that is installed or in this folder."
        raise AdvisorError(
            f"Cannot load the {what} {spec}: {error}. {f'Mend {module}.' if is_found else cure}"
        ) from error
