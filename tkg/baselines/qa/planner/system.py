"""The planner as an `Answerer`."""

from collections import defaultdict
from collections.abc import Sequence
from copy import copy
from pathlib import Path

from tkg.baselines.qa.planner import refusals
from tkg.baselines.qa.planner.answer_fit import best_fit_first, tied_answers
from tkg.baselines.qa.planner.ranker import Ranker
from tkg.baselines.qa.planner.reader import Reader
from tkg.baselines.qa.planner.search import Candidate, Search
from tkg.baselines.qa.planner.settings import PlannerSettings
from tkg.core.collector import collector_paused
from tkg.core.examples import Example, Links, Prediction, Question
from tkg.errors import HarnessError
from tkg.graph.graph import Graph
from tkg.graph.periods import ambiguous_date
from tkg.graph.plans.plan import Answer
from tkg.graph.plans.text import describe
from tkg.graph.times import Time

MAX_EVIDENCE = 100  # facts

_BATCH = 4_096  # questions in memory at once
_UNLIKELY = 0.02  # of the best plan's chance
_SURE = -0.05  # log-probability


class Planner:
    def __init__(self, settings: PlannerSettings, graph: Graph, seed: int = 0) -> None:
        self.settings, self.graph, self.seed = settings, graph, seed

    def fit(self, train: Sequence[Example], valid: Sequence[Example]) -> None:
        from tkg.baselines.qa.planner.fitting import Fitting, Pair  # not needed to answer

        # Plans and links stay behind: only the text and the answers go in.
        pairs = ([Pair(e.text, e.answers) for e in part if e.answers] for part in (train, valid))
        self.reader, self.ranker = Fitting(self.settings, self.graph, self.seed).run(*pairs)

    def save(self, folder: Path) -> None:
        self.reader.save(folder)
        self.ranker.save(folder)

    def load(self, folder: Path) -> None:
        self.reader, self.ranker = (
            Reader(self.graph, self.settings.encoder, folder),
            Ranker.load(folder),
        )

    def on_graph(self, graph: Graph) -> Planner:
        """This trained planner, on another graph with the same relations."""
        if list(graph.relations) != list(self.graph.relations):
            raise HarnessError(
                "A trained planner can only move to a graph with the same relations."
            )
        moved = copy(self)
        moved.graph, moved.reader = graph, self.reader.on_graph(graph)
        return moved

    def predict(self, questions: Sequence[Question]) -> list[Prediction]:
        batches = (questions[at : at + _BATCH] for at in range(0, len(questions), _BATCH))
        return [prediction for batch in batches for prediction in self._predict_batch(batch)]

    @collector_paused()
    def _predict_batch(self, questions: Sequence[Question]) -> list[Prediction]:
        searches = self.reader.searches([question.text for question in questions])
        found = [search.candidates() for search in searches]
        doubts = [s.doubt(c) for s, each in zip(searches, found, strict=True) for c in each]
        chances = self.ranker.probabilities([[c.features for c in e] for e in found], doubts)
        decided = list(map(self._decide, searches, found, chances, strict=True))
        self._break_ties(searches, decided)
        return [prediction for prediction, _ in decided]

    def _break_ties(self, searches: list[Search], decided: list[tuple[Prediction, int]]) -> None:
        undecided = [i for i, (_, tied) in enumerate(decided) if tied > 1]
        kinds = self.reader.kinds_wanted([searches[i].phrases.gist for i in undecided])
        for i, kind in zip(undecided, kinds, strict=True):
            prediction, tied = decided[i]
            names = self.reader.caster.search.vectors
            prediction.answers = best_fit_first(prediction.answers, tied, kind, names)

    def _decide(
        self, search: Search, candidates: list[Candidate], chances: list[float]
    ) -> tuple[Prediction, int]:
        """The prediction, and how many of its first answers the graph ranks equally."""
        # Readings that agree on the first answer back each other up.
        votes: dict[Answer, float] = defaultdict(float)
        for candidate, chance in zip(candidates, chances, strict=True):
            votes[candidate.result.answers[0]] += chance
        confidence = max(votes.values(), default=0.0)
        ranked = sorted(
            zip(chances, candidates, strict=True),
            key=lambda pair: (-votes[pair[1].result.answers[0]], -pair[0]),
        )
        reason, considered = None, _facts_of_likely_plans(ranked)
        if date := ambiguous_date(search.phrases.text):
            reason = refusals.ambiguous_date(date)
        elif ranked and confidence >= self.settings.min_confidence:
            reason = refusals.ambiguous_name(search, ranked)
        else:
            reason = refusals.ambiguous_name(search, ranked) or refusals.why_not(search)
        if reason:
            details = {"confidence": 0.0, "plan": None} | reason
            return Prediction(is_set=True, considered=considered, details=details), 0

        reading, result, _ = ranked[0][1]
        plan, answers = reading.plan(), result.answers
        unit = search.choices["precision"]
        if unit.max() > _SURE:  # "in which year" wants no day
            cut = (a.cut(int(unit.argmax()) + 1) if isinstance(a, Time) else a for a in answers)
            answers = list(dict.fromkeys(cut))
        prediction = Prediction(
            answers,
            sorted({*result.facts[:MAX_EVIDENCE], *result.support[:MAX_EVIDENCE]}),
            is_set=True,
            links=Links.of(plan),
            plan=plan,
            considered=considered,
            details={"confidence": round(confidence, 4), "plan": describe(self.graph, plan)},
        )
        return prediction, tied_answers(self.graph, result)


def _facts_of_likely_plans(ranked: list[tuple[float, Candidate]]) -> list[int]:
    """First what each plan needs to give its best answer, and then its other answers."""
    results = [c.result for chance, c in ranked if chance >= _UNLIKELY * ranked[0][0]]
    needed = [fact for result in results for fact in (result.facts[0], *result.support)]
    others = [fact for result in results for fact in result.facts]
    return list(dict.fromkeys([*needed, *others]))[:MAX_EVIDENCE]
