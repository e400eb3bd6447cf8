"""Applies `--set KEY=VALUE` to typed settings."""

from collections.abc import Iterable
from typing import Any

import yaml
from pydantic import BaseModel, ValidationError

from tkg.errors import HarnessError


def parse_assignments(assignments: Iterable[str]) -> dict[str, Any]:
    values = {}
    for assignment in assignments:
        key, equals, text = assignment.partition("=")
        if not equals or not key.strip():
            raise HarnessError(f"--set takes KEY=VALUE, not {assignment!r}.")
        try:
            values[key.strip()] = yaml.safe_load(text)
        except yaml.YAMLError as error:
            raise HarnessError(f"--set {assignment}: the value is not valid YAML.") from error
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
            _assign(defaults, values, key, value)
    return validated(model, values, where)


def _assign(defaults: BaseModel, values: dict[str, Any], key: str, value: Any) -> None:
    name, _, rest = key.partition(".")
    default = getattr(defaults, name, None)
    if isinstance(default, BaseModel) and (rest or isinstance(value, dict)):
        # Nested settings keep the defaults of the parts that are not named.
        nested = values.setdefault(name, default.model_dump())
        for inner_key, inner_value in ({rest: value} if rest else value).items():
            _assign(default, nested, str(inner_key), inner_value)
    else:
        values[key] = value
