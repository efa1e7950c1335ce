"""Loading a policy, ranker, user or recommender by name: `mine:Brief`, `mf(factors=50)`."""

import json
import sys
import traceback
from collections.abc import Mapping
from functools import partial
from importlib import import_module
from inspect import isclass, isfunction, signature
from pathlib import Path
from typing import Any

from advisor.catalog.schema.toml_text import parse_toml
from advisor.errors import AdvisorError, unknown_name

_USER_MODULES: set[str] = set()  # modules


def load_plug_in(spec: object, what: str, built_in: Mapping[str, str], method: str) -> Any:
    """Return the object that a spec stands for, calling a class or a function to make it.

    Args:
        spec: A text for `import_named`, or an object, a class or a function.
        what: The kind of plug-in, such as "policy", for messages.
        built_in: The `module:name` of each built-in name.
        method: The method that the object must have.

    Raises:
        AdvisorError: If it cannot be found or made, or lacks the method.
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
    """Import what a built-in name or a `module:name` stands for.

    If settings follow in brackets, return a `partial` of the class or function.
    """
    name, _, written = spec.partition("(")
    found = _import_object(name.strip(), what, built_in)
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
    """Return the text that `import_named` reads back. A setting that has no text is `...`."""
    if isinstance(plug_in, str):
        return plug_in
    if isclass(plug_in) or isfunction(plug_in):
        return f"{plug_in.__module__}:{plug_in.__name__}"
    name, written = spec_of(type(plug_in)), []
    for key, parameter in signature(type(plug_in)).parameters.items():
        value, default = getattr(plug_in, key, ...), parameter.default
        if isinstance(value, str | int | float):
            if value != default:
                written.append(f"{key}={json.dumps(value)}")
        elif type(value) is not type(default) or repr(value) != repr(default):
            written.append(f"{key}=...")
    return f"{name}({', '.join(written)})" if written else name


def describe_plug_in_error(error: BaseException) -> str | None:
    """Describe an error by its last line in a user's own module; None if it passed through none."""
    places = [
        (frame.f_code.co_filename, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__") in _USER_MODULES
    ]
    return _format_error(error, *places[-1]) if places else None


def describe_error(error: BaseException) -> str:
    """Describe an error in one line: where a plug-in met it, or else where it was raised."""
    last = traceback.extract_tb(error.__traceback__)[-1]
    return describe_plug_in_error(error) or _format_error(error, last.filename, last.lineno)


def _format_error(error: BaseException, file: str, line: int | None) -> str:
    return f"{type(error).__name__}: {error} ({Path(file).name}, line {line})"


def _import_object(spec: str, what: str, built_in: Mapping[str, str]) -> Any:
    module, _, name = built_in.get(spec, spec).partition(":")
    if not module or not name:
        raise unknown_name(f"There is no {what}", spec, [*built_in, "module:name"])
    if spec not in built_in:
        _USER_MODULES.add(module)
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
