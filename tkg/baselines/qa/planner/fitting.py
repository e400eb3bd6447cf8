"""Trains the planner from questions and answers alone."""

import random
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from tkg.baselines.qa.cues import are_english
from tkg.baselines.qa.planner.answer_fit import fit_kinds
from tkg.baselines.qa.planner.lessons import Lesson, teach
from tkg.baselines.qa.planner.phrases import gist_of, topic_of
from tkg.baselines.qa.planner.ranker import Group, Ranker
from tkg.baselines.qa.planner.reader import Reader
from tkg.baselines.qa.planner.reading import Reading, Span
from tkg.baselines.qa.planner.rewording import Rewriter
from tkg.baselines.qa.planner.scaffold import FEW_QUESTIONS, Scaffold, plainest
from tkg.baselines.qa.planner.search import Blindfold, Candidate
from tkg.baselines.qa.planner.settings import PlannerSettings
from tkg.baselines.qa.planner.spotting import alternatives, suspect_words, widened
from tkg.baselines.qa.planner.supervision import Explainer, agreement
from tkg.core.nn.encoder import embed
from tkg.core.progress import say, track
from tkg.errors import HarnessError
from tkg.graph.graph import Graph
from tkg.graph.names import normalise
from tkg.graph.plans.plan import Answer
from tkg.retrievers.lexicon import learn_aliases

_FIRST_ROUND = 5_000  # questions
_WELL_EXPLAINED = 0.98  # a share of them beyond which a second round has nothing to add
_RANKER_QUESTIONS = 1_500
_CALIBRATION_QUESTIONS = 1_000
_UNANSWERABLE_WEIGHT = 0.1  # of each kind, against a real question
_TRIAL_QUESTIONS = 700
_KIND_QUESTIONS = 6_000


class Pair(NamedTuple):
    text: str
    answers: tuple[Answer, ...]


class Clues(NamedTuple):
    span_sets: list[list[Span]]  # where the names may be; tried in turn
    link_scores: NDArray[np.float32]


class Explained(NamedTuple):
    pair: Pair
    readings: list[Reading]


class Fitting:
    def __init__(self, settings: PlannerSettings, graph: Graph, seed: int) -> None:
        self.settings, self.graph, self.seed, self.rng = settings, graph, seed, random.Random(seed)
        torch.manual_seed(seed)
        self.reader, self._has_few = Reader(graph, settings.encoder), False
        self.caster, self.names = self.reader.caster, self.reader.caster.search
        words = self.reader.parser.encoder.word_vectors
        self.rewriter = Rewriter(words.cpu(), self.names.lexicon, self.rng)

    def run(self, train: Sequence[Pair], valid: Sequence[Pair]) -> tuple[Reader, Ranker]:
        pairs = self.rng.sample(train, min(len(train), self.settings.max_questions or len(train)))
        self.reader.is_english = are_english([pair.text for pair in pairs])
        self._has_few = len(pairs) < FEW_QUESTIONS and self.reader.is_english
        # The ranker must see the parser's mistakes, so the parser never sees its questions.
        # A few questions are too few for a ranker, and the parser needs them all.
        cut = 0 if self._has_few else min(_RANKER_QUESTIONS, len(pairs) // 5)
        held_out, pairs = pairs[:cut], pairs[cut:]
        taught = self._teach_parser(pairs)
        if self._has_few or (valid and self.reader.is_english):
            self._prop_up(taught, valid[:: len(valid) // _TRIAL_QUESTIONS + 1])
        explained = self._explain(held_out, self._tagged(held_out))
        groups = self._groups([*held_out, *self._roughened(explained)])
        ranker = Ranker.fit([*groups, *self._off_topic_groups(explained)], self.seed)
        trial = self.rng.sample(valid, min(len(valid), _CALIBRATION_QUESTIONS))
        ranker.calibrate(self._groups(trial))
        if not valid:
            self._teach_judge(taught)
        return self.reader, ranker

    def _teach_parser(self, pairs: list[Pair]) -> list[Explained]:
        """Names are first spotted by their words; if that leaves many out, a first parser looks."""
        first, rest = pairs[:_FIRST_ROUND], pairs[_FIRST_ROUND:]
        clues = self._spotted(first)
        explained = self._explain(first, clues)
        if len(explained) >= _WELL_EXPLAINED * len(first):
            explained += self._explain(rest, self._spotted(rest))
        elif explained:
            self._teach(self._with_wider_names(first, clues, explained), "Training a first parser")
            explained = self._explain(pairs, self._tagged(pairs))
            self._learn_aliases(explained)
            done = {each.pair for each in explained}
            rest = [pair for pair in pairs if pair not in done]
            explained += self._explain(rest, self._tagged(rest))
        if not explained:
            raise HarnessError("No plan on this graph gives the answers of any training question.")
        say(f"  found plans for {len(explained):,} of {len(pairs):,} questions")
        self._learn_aliases(explained)
        self._teach(explained, "Training the parser")
        self.reader.parser.recall_pretraining()
        self.reader.parser.end_training()
        self._learn_kinds(explained)
        return explained

    def _teach_judge(self, taught: Sequence[Explained]) -> None:
        parsed = self.reader.phrases([each.pair.text for each in taught])
        wordings = (
            (
                phrases.topic,
                max((r.asked for r in readings), key=phrases.parse.choices["asked"].item),
            )
            for phrases, (_, readings) in zip(parsed, taught, strict=True)
        )
        self.reader.judge.learn(wordings, self.settings.encoder)

    def _prop_up(self, taught: Sequence[Explained], trial: Sequence[Pair]) -> None:
        """With more than a few questions, the scaffold stays only if it clearly helps."""
        lessons = [(each.pair.text, each.readings) for each in taught[:FEW_QUESTIONS]]
        without = None if self._has_few else self._read_rightly(trial)
        self.reader.scaffold = Scaffold.learn(self.graph, self.settings.encoder, lessons)
        if without is not None:
            changes = self._read_rightly(trial) - without
            if changes.sum() <= np.abs(changes).sum() ** 0.5:  # one standard error
                self.reader.scaffold = None

    def _read_rightly(self, pairs: Sequence[Pair]) -> NDArray[np.int64]:
        """1 for each question whose likeliest plan gives a gold answer first, else 0."""
        found = (search.candidates() for search in self.reader.searches([p.text for p in pairs]))
        return np.array(
            [
                any(agreement(c.reading, c.result.answers, pair.answers) for c in own[:1])
                for pair, own in zip(pairs, found, strict=True)
            ],
            np.int64,
        )

    def _learn_kinds(self, explained: Sequence[Explained]) -> None:
        named = [each for each in explained if isinstance(each.pair.answers[0], int)][
            :_KIND_QUESTIONS
        ]
        if named:
            gists = [gist_of(each.pair.text, list(each.readings[0].cast.roles())) for each in named]
            answers = self.names.vectors[np.array([each.pair.answers[0] for each in named])]
            self.reader.kinds = fit_kinds(embed(self.settings.encoder, gists), answers)

    def _with_wider_names(
        self, pairs: list[Pair], clues: list[Clues], explained: list[Explained]
    ) -> list[Explained]:
        """Explain again wherever a name seems longer than what was spotted of it."""
        found = {each.pair: each for each in explained}
        texts, spans = [pair.text for pair in pairs], [each.span_sets[0] for each in clues]
        suspects = suspect_words(texts, spans, [pair in found for pair in pairs])
        again = {
            pair: Clues([wider], each.link_scores)
            for pair, each in zip(pairs, clues, strict=True)
            if (wider := widened(pair.text, each.span_sets[0], suspects)) != each.span_sets[0]
        }
        kept = [each for each in explained if each.pair not in again]
        # What the first pass confirms about words lets the second link more names.
        self._learn_aliases(self._explain(list(again), list(again.values())))
        return kept + self._explain(list(again), list(again.values())) or explained

    def _spotted(self, pairs: Sequence[Pair]) -> list[Clues]:
        """Clues from the names' own words, and from the meaning of the relations' names."""
        texts = [pair.text for pair in pairs]
        self.names.lexicon.prepare(word for text in texts for word in normalise(text).split())
        spotted = [[Span(*match[:2]) for match in self.names.spot(text)] for text in texts]
        if self.caster.links.is_dense:
            gists = embed(
                self.settings.encoder,
                [topic_of(gist) for gist in map(gist_of, texts, spotted, strict=True)],
            )
            meanings = (gists @ self.reader.relation_vectors.T).repeat(2, axis=1)
        else:  # every link of an entity can be tried
            meanings = np.zeros((len(texts), self.caster.links.count), np.float32)
        return list(
            map(Clues, map(alternatives, texts, spotted, strict=True), meanings, strict=True)
        )

    def _tagged(self, pairs: Sequence[Pair]) -> list[Clues]:
        return [
            Clues(
                [phrases.tagged, *(sorted(s.roles.values()) for s in phrases.stagings()[:1])],
                phrases.parse.choices["asked"],
            )
            for phrases in self.reader.phrases([pair.text for pair in pairs])
        ]

    def _explain(self, pairs: Sequence[Pair], clues: list[Clues]) -> list[Explained]:
        questions = list(zip(pairs, clues, strict=True))
        self.names.prepare(
            p.text[b:s] for p, c in questions for spans in c.span_sets for b, s in spans
        )
        explained = []
        for pair, (span_sets, link_scores) in track(questions, "Searching for plans"):
            explainer = Explainer(self.caster, pair.text, pair.answers, link_scores)
            for spans in dict.fromkeys(map(tuple, span_sets)):
                if readings := explainer.explain(spans):
                    readings = plainest(pair.text, readings) if self._has_few else readings
                    explained.append(Explained(pair, readings))
                    break
        return explained

    def _learn_aliases(self, explained: Sequence[Explained]) -> None:
        named = (
            (each.pair.text[slice(*referent.span)], self.graph.labels[referent.match.entity])
            for each in explained
            for referent in each.readings[0].cast.referents
        )
        self.names.lexicon.teach(learn_aliases(named))
        self.names.forget()

    def _teach(self, explained: Sequence[Explained], name: str) -> None:
        """Names are swapped at random, so that what is learned holds on other topics."""
        rng, links = self.rng, self.caster.links.count
        lessons = [Lesson.of(e.pair.text, e.readings, e.pair.answers, links) for e in explained]
        written = list(dict.fromkeys(x.text[b:s] for x in lessons for b, s in x.spans))
        # Rare kinds of question are repeated, in the place of some of the commonest.
        kinds = [
            (*min(lesson.alternatives)[:1], *lesson.alternatives[0][-3:]) for lesson in lessons
        ]
        counts = Counter(kinds)
        extra = rng.choices(
            lessons, [1 / max(counts[kind], 30) for kind in kinds], k=len(lessons) // 4
        )
        by_need = sorted(range(len(lessons)), key=lambda i: counts[kinds[i]] * rng.random())
        varied = []
        for lesson in [*(lessons[i] for i in by_need[: len(lessons) * 7 // 8]), *extra]:
            names = [lesson.text[begin:stop] for begin, stop in lesson.spans]
            names = [rng.choice(written) if rng.random() < 0.4 else name for name in names]
            text, spans = self.rewriter.rewrite(lesson.text, lesson.spans, names, 1)
            varied.append(Lesson(text, spans, lesson.alternatives))
        teach(self.reader.parser, varied, self.settings.schedule, name)

    def _roughened(self, explained: Sequence[Explained]) -> list[Pair]:
        rough = []
        for (text, answers), readings in explained:
            spans = sorted(readings[0].cast.roles())
            names = [text[begin:stop] for begin, stop in spans]
            rough.append(Pair(self.rewriter.rewrite(text, spans, names, 1.5)[0], answers))
        return rough

    def _off_topic_groups(self, explained: Sequence[Explained]) -> list[Group]:
        """Questions about a relation that the graph lacks, where only one name could mislead."""
        texts = []
        for (text, _), readings in explained:
            cast = readings[0].cast
            if len(cast.referents) == 1 and cast.period is None:
                spans = [cast.pivot.span]
                other = self.rewriter.off_topic(text, spans, topic_of(gist_of(text, spans)))
                texts += [other] if other != text else []
        found = [search.candidates() for search in self.reader.searches(texts)]
        return [_group(each, [False] * len(each), 2 * _UNANSWERABLE_WEIGHT) for each in found]

    def _groups(self, pairs: Sequence[Pair]) -> list[Group]:
        """Each question as it is, and again without an entity or the facts that it needs."""
        groups = []
        searches = self.reader.searches([pair.text for pair in pairs])
        for pair, search in track(list(zip(pairs, searches, strict=True)), "Ranking plans"):
            candidates = search.candidates()
            levels = [agreement(c.reading, c.result.answers, pair.answers) for c in candidates]
            best = max([1, *levels])
            groups.append(_group(candidates, [level == best for level in levels], 1.0))
            if best in levels:
                reading = candidates[levels.index(best)].reading
                entity = self.rng.choice(reading.cast.referents).match.entity
                facts = reading.cast.pivot.entity, reading.asked >> 1
                for blind in (Blindfold(entity=entity), Blindfold(facts=facts)):
                    left = search.blindfolded(blind).candidates()
                    # Another route to the same answer is no mistake.
                    if not any(
                        agreement(c.reading, c.result.answers, pair.answers) for c in left[:1]
                    ):
                        groups.append(_group(left, [False] * len(left), _UNANSWERABLE_WEIGHT))
        return groups


def _group(candidates: Sequence[Candidate], right: list[bool], weight: float) -> Group:
    return Group([candidate.features for candidate in candidates], right, weight)
