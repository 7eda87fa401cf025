"""The one error and the one warning that users meet."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from numbers import Integral

from pydantic import ValidationError


class LabError(ValueError):
    """Bad input, or an act that the rules forbid. The message names the cause; nothing has changed."""


class LabWarning(UserWarning):
    """A fault that did not stop the job."""


def unknown(what: str, name: object, known: Iterable[str]) -> LabError:
    """The error for a name that is not among the known ones, with the likeliest fix."""
    options = list(known)
    if close := get_close_matches(str(name), options, n=1):
        hint = f" Did you mean {close[0]!r}?"
    else:
        hint = f" Choose from: {', '.join(options)}." if 0 < len(options) <= 30 else ""
    return LabError(f"There is no {what} called {str(name)[:80]!r}.{hint}")


def whole(what: str, number: object, low: int, high: int) -> int:
    """A whole number within bounds, or a refusal."""
    if isinstance(number, Integral) and low <= int(number) <= high:
        return int(number)
    raise LabError(f"{what} should be a whole number from {low:,} to {high:,}, not {repr(number)[:40]}.")


def explain(error: ValidationError) -> str:
    """A pydantic error in plain words. Rows count from 1."""
    faults = []
    for fault in error.errors()[:3]:
        where = " ".join(f"row {step + 1}" if isinstance(step, int) else step for step in fault["loc"])
        cause = fault["msg"].removeprefix("Value error, ").replace("Input should", "should").rstrip(".")
        if fault["type"] == "missing":
            cause = "is missing"
        elif fault["type"] == "extra_forbidden":
            cause = "is not a known key"
        elif fault["type"] != "value_error" and isinstance(fault["input"], str | int | float):
            cause += f", not {str(fault['input'])[:60]!r}"
        faults.append(f"{where}: {cause}" if where else cause)
    return "; ".join(faults) + "."


@contextmanager
def blaming(source: str = "") -> Iterator[None]:
    """Turn validation errors into `LabError`s, and put `source` (a file, a row) before the message."""
    prefix = f"{source}: " if source else ""
    try:
        yield
    except ValidationError as error:
        raise LabError(prefix + explain(error)) from None
    except LabError as error:
        raise LabError(prefix + str(error)) from None
