"""The tasks, by name."""

from tkg.core import registry
from tkg.core.registry import SystemSpec, TaskName
from tkg.errors import HarnessError
from tkg.harness.tasks.forecast.task import ForecastTask
from tkg.harness.tasks.protocols import Task
from tkg.harness.tasks.qa.task import QuestionTask

TASKS: dict[TaskName, Task] = {"qa": QuestionTask(), "forecast": ForecastTask()}


def system_for(task: TaskName, name: str) -> SystemSpec:
    if (spec := registry.system(name)).task != task:
        fitting = ", ".join(n for n, other in registry.systems().items() if other.task == task)
        raise HarnessError(f"{name} {TASKS[spec.task].does}. Choose from: {fitting}.")
    return spec
