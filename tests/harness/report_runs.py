"""Small stored runs whose every rank is known, for the tests of the report."""

from dataclasses import replace

from tkg.harness.tasks.own_metrics import with_metrics
from tkg.harness.tasks.registry import TASKS
from tkg.harness.values.job import Job
from tkg.harness.values.run import DataSet, RunInfo, StoredRun

MARKUP = "</script><img src=x onerror=document.write(1)>[bold]"
QUESTIONS, QUERIES = 300, 40  # the questions fill more than one block
LLM = "llm-zero (Organisation/A-Rather-Long-Model-Name-13B, incomplete)"

_TEXTS = {
    1: "Who was mayor of Zürich in 1990?",
    2: "Which Soviet republic had Kyiv as its capital?",
    3: f"Who is {MARKUP}?",
    299: "Who led Łódź after Raúl Castro?",
}


def fact(subject, relation, object_, time="2020-01-01"):
    return {"subject": subject, "relation": relation, "object": object_, "start": time, "end": time}


def question(number, rank, **more):
    answers = [f"Rival {place}" for place in range(1, 6)] if rank else []
    if rank:
        answers[rank - 1] = f"Gold {number}"
    return {
        "id": f"test-{number}",
        "fingerprint": "f",
        "question": _TEXTS.get(number, "Who was it?"),
        "gold": [f"Gold {number}"],
        "gold_ids": [f"entity:Q{number}"],
        "answers": answers,
        "answer_ids": [f"entity:{name.replace('Gold ', 'Q')}" for name in answers],
        "is_set": False,
        "error": None,
        "template": f"template {number % 7}",
        "slices": {"time": "incidental" if number % 5 else "decisive", "own": MARKUP},
        "llm_subset": number % 30 == 0,
    } | more


def query(number, raw, filtered, **more):
    """With so many rivals above the gold, before and after filtering."""
    answers = [f"Rival {place}" for place in range(12)]
    answers.insert(raw, "Gold")
    time = f"2020-01-0{2 + number % 4}"
    return {
        "id": f"test-{number}",
        "fingerprint": "f",
        "time": time,
        "question": f"Person {number} · Call · ? ({time})",
        "gold": ["Gold"],
        "answers": answers[:10],
        "rivals": {"time": [filtered, 0], "raw": [raw, 0]},
        "filter": "time",
        "error": None,
        "slices": {"fact": "seen"},
        "llm_subset": True,
    } | more


def stored(folder, task, predictions, names=("made-up",), **about):
    benchmarks = {name: {"name": name, "version": 1, "fingerprint": "f"} for name in names}
    jobs = [job.model_copy(update={"seconds": {"fit": 0, "predict": 0}}) for job, _ in predictions]
    config = {"task": task, "benchmark": benchmarks[names[0]], "profile": "quick", "limit": None}
    config |= {"split": "test", "seeds": [0], "systems": {}, "filter": "time", "steps": "single"}
    config["llm_systems"] = [job.title for job in jobs if job.system.startswith("llm")]
    empty = {"notes": [], "figures": [], "published": {}}
    data_sets = {name: DataSet(benchmark=own, **empty) for name, own in benchmarks.items()}
    usual = {"planned": jobs, "jobs": jobs, "data_sets": data_sets if len(names) > 1 else {}}
    info = RunInfo(config=config, created="2027", versions={}, hardware={}, **empty | usual | about)
    records = [records for _, records in predictions]
    return StoredRun(folder, info, TASKS[task].scoring, list(zip(jobs, records, strict=True)))


def job(system, seed=0, variant="", **more):
    return Job(system=system, variant=variant, seed=seed, **more)


def question_run(folder):
    """`weak` is right on every third and `planner` on every second. The LLM fails on one."""
    every = range(QUESTIONS)
    plan = {"plan": "the object of [A · r · ?]", "confidence": 0.75, "odd": float("nan")}
    plan["evidence"] = [fact(f"Witness {n}", "saw", MARKUP) for n in range(5)]
    asked = {"prompt": f"Please answer {MARKUP}", "reply": "Perhaps Quetzal"}
    asked["steps"] = [{"tool": "lookup", "arguments": {"name": "Kyiv"}}]
    silent = {"reason": "no_facts", "message": "The graph has nothing on that."}
    planned = [question(n, 0, **silent) if n % 2 else question(n, 1, **plan) for n in every]
    replies = [question(n, 0, **asked if n else {"error": "Timed out"}) for n in every[::30]]
    model = "Organisation/A-Rather-Long-Model-Name-13B"
    predictions = [
        (job("weak"), [question(n, 1 if n % 3 == 0 else 4) for n in every]),
        (job("planner"), planned),
        (job("llm-zero", variant=model, errors=1), replies),
        (job("shortcut-frequent"), [question(n, 5) for n in every]),
    ]
    run = stored(folder, "qa", predictions, figures=[("SC_KG", "1.28", "1.97")])
    return replace(run, scoring=with_metrics(run.scoring, [f"{__name__}:explains"]))


def explains(record):
    """A metric of a user's own."""
    return float("plan" in record)


def forecast_run(folder):
    """On two data sets. `imr` ranks the gold 1 + the day's number, and has two seeds on one."""
    figures = {"qmd": 7.25, "ac": 0.5, "pc": 3.0}
    two_hops = [fact("Person 0", "Visit", "Middle"), fact("Rival 0", "Host", "Middle")]
    paths = [{"answer": "Rival 0", "facts": two_hops, "age": 1, "figures": figures}]
    direct = {"answer": "Rival 0", "facts": [fact("Person 0", "Call", "Rival 0")]}
    paths += [direct | {"age": age, "figures": figures | {"pc": age / 2}} for age in (1, 4, 9)]
    by_day = [query(n, n % 4, n % 4) for n in range(QUERIES)]
    by_day[0] = query(0, 11, 0, removed=list(range(10)), paths=paths)
    by_day[1] = query(1, 2, 1, removed=[1])
    older = [query(0, 2, 0), query(1, 3, 1), *(query(n, 9, 9) for n in range(2, QUERIES))]
    predictions = [
        (job("imr", data="north"), by_day),
        (job("older", data="north"), older),
        (job("imr", data="south"), by_day),
        (job("imr", 1, data="south"), [query(n, 0, 0) for n in range(QUERIES)]),
    ]
    return stored(folder, "forecast", predictions, ("north", "south"))


def study_run(folder):
    """One of its steps is under another protocol, and one system has failed."""
    raw = {"name": "made-up", "version": 1, "fingerprint": "f", "protocol": ["raw filter"]}
    steps = job("imr", label="1 hop"), job("imr", 0, "raw filter", label="2 hops", benchmark=raw)
    predictions = [
        (step, [query(n, above, above) for n in range(QUERIES)]) for above, step in enumerate(steps)
    ]
    about = {"published": {"imr, 1 hop (a paper)": {"mrr": 0.25}}, "failures": {"other": "No GPU"}}
    return stored(folder, "forecast", predictions, study="Longest path", **about)
