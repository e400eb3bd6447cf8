"""One job of a run, in a process that a Dask worker starts: its order in, its outcome out."""

import json
import os
import sys
import threading
from typing import Any

from tkg.errors import HarnessError
from tkg.harness.run.data import prepare_data
from tkg.harness.run.jobs import attempt, jobs_of
from tkg.harness.run.request import Request, plan_run
from tkg.harness.values.outcome import Outcome


def carry_out(order: dict[str, Any]) -> Outcome | str:
    try:
        plan = plan_run(Request(**order["request"]))
        data_sets = (prepare_data(plan, number) for number in range(len(plan.data_sets)))
        for planned in (each for data in data_sets for each in jobs_of(plan, data)):
            if (planned.job.file, planned.job.key) == (order["job"], order["key"]):
                return attempt(planned)
    except (HarnessError, OSError) as error:
        return f"On a worker: {error}"
    return "A worker has other data, code or libraries than this machine. Install the same there."


def _end_with_worker() -> None:
    os.read(0, 1)  # returns when the worker's end of the pipe closes
    os._exit(1)


def main() -> None:
    order = json.loads(sys.stdin.readline())
    threading.Thread(target=_end_with_worker, daemon=True).start()
    with os.fdopen(os.dup(1), "w") as reply:
        os.dup2(2, 1)  # whatever a system prints goes to the worker's log
        outcome = carry_out(order)
        json.dump(outcome if isinstance(outcome, str) else vars(outcome), reply)


if __name__ == "__main__":
    main()
