"""Applies `--set KEY=VALUE` to typed settings."""

from collections.abc import Iterable
from typing import Any

import yaml
from pydantic import BaseModel, ValidationError

from tkg.errors import HarnessError


def parse_assignments(assignments: Iterable[str]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for assignment in assignments:
        key, equals, text = assignment.partition("=")
        if not equals or not key.strip():
            raise HarnessError(f"--set takes KEY=VALUE, not {assignment!r}.")
        try:
            value = yaml.safe_load(text)
        except yaml.YAMLError as error:
            raise HarnessError(f"--set {assignment}: the value is not valid YAML.") from error
        if values.setdefault(key.strip(), value) not in [value]:
            raise HarnessError(f"--set gives {key.strip()} two different values. Keep one.")
    return values


def validated[Model: BaseModel](model: type[Model], values: dict[str, Any], where: str) -> Model:
    try:
        return model.model_validate(values)
    except ValidationError as error:
        problems = (
            f"{'.'.join(map(str, problem['loc']))}: "
            + ("no such setting" if problem["type"] == "extra_forbidden" else problem["msg"])
            for problem in error.errors()
        )
        raise HarnessError(f"{where}: {'; '.join(problems)}.") from error


def configured[Model: BaseModel](model: type[Model], where: str, *layers: dict[str, Any]) -> Model:
    """The model's defaults, overlaid in turn. Keys may be dotted, as in `schedule.epochs`."""
    defaults = model.model_construct()
    values: dict[str, Any] = {}
    for layer in layers:
        for key, value in layer.items():
            values = _with(defaults, values, key, value)
    return validated(model, values, where)


def _with(defaults: BaseModel, values: dict[str, Any], key: str, value: Any) -> dict[str, Any]:
    name, _, rest = key.partition(".")
    default = getattr(defaults, name, None)
    if not (isinstance(default, BaseModel) and (rest or isinstance(value, dict))):
        return values | {key: value}
    # Nested settings keep the defaults of the parts that are not named.
    nested = values.get(name) or default.model_dump()
    for inner_key, inner_value in ({rest: value} if rest else value).items():
        nested = _with(default, nested, str(inner_key), inner_value)
    return values | {name: nested}
