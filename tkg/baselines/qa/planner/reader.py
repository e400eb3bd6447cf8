"""From questions' text to their candidate readings, in batches."""

import json
from collections.abc import Iterable, Sequence
from copy import copy
from functools import partial
from pathlib import Path

import numpy as np
import torch
from safetensors.numpy import load_file, save_file

from tkg.baselines.qa.planner.casting import Caster
from tkg.baselines.qa.planner.links import LinkIndex
from tkg.baselines.qa.planner.parser import Parser
from tkg.baselines.qa.planner.phrases import Phrases, plainly_dated
from tkg.baselines.qa.planner.pinning import pinned
from tkg.baselines.qa.planner.reading import Span
from tkg.baselines.qa.planner.relation_judge import RelationJudge
from tkg.baselines.qa.planner.scaffold import Scaffold
from tkg.baselines.qa.planner.search import Search
from tkg.core.nn.encoder import embed
from tkg.core.nn.training import load_weights, save_weights
from tkg.graph.graph import Graph
from tkg.graph.names import longest_of
from tkg.retrievers.entity_search import EntitySearch
from tkg.retrievers.lexicon import Vectors
from tkg.retrievers.other_names import other_names_in

_PARSER, _KINDS, _LANGUAGE = "parser.safetensors", "kinds.safetensors", "is-english.json"


class Reader:
    def __init__(self, graph: Graph, encoder: str, stored: Path | None = None) -> None:
        self.graph, self.encoder = graph, encoder
        self.caster = Caster(graph, LinkIndex(graph), EntitySearch(graph, encoder, stored))
        self.relation_vectors = embed(encoder, [name.replace("_", " ") for name in graph.relations])
        with torch.random.fork_rng(enabled=stored is not None):
            self.parser = Parser(encoder, self.relation_vectors)
        width = self.relation_vectors.shape[1]
        self.kinds = np.zeros((width + 1, width), np.float32)  # see `fit_kinds`
        self.judge = RelationJudge(graph, self.caster.search.vectors, self.relation_vectors)
        self.is_english = True  # whether the plain English of `cues` suits the questions
        self.scaffold: Scaffold | None = None
        if stored:
            self.is_english = json.loads((stored / _LANGUAGE).read_bytes())
            self.scaffold = Scaffold.load(graph, encoder, stored)
            self.judge.load(stored)
            self.kinds = load_file(stored / _KINDS)["kinds"]
            self.parser.end_training()
            load_weights(self.parser, stored / _PARSER)

    def save(self, folder: Path) -> None:
        self.caster.search.save(folder)
        self.judge.save(folder)
        (folder / _LANGUAGE).write_text(json.dumps(self.is_english))
        if self.scaffold:
            self.scaffold.save(folder)
        save_file({"kinds": self.kinds}, folder / _KINDS)
        save_weights(self.parser, folder / _PARSER)

    def on_graph(self, graph: Graph) -> Reader:
        moved, search = copy(self), self.caster.search
        if graph.labels != self.graph.labels:
            search = EntitySearch(graph, self.encoder)
            search.lexicon.teach(self.caster.search.lexicon.aliases)
        moved.graph, moved.caster = graph, Caster(graph, LinkIndex(graph), search)
        return moved

    def phrases(self, texts: Sequence[str]) -> list[Phrases]:
        exact = list(map(self._exact_names, texts))
        parses = self.parser.parse(list(map(plainly_dated, texts, exact, strict=True)))
        if self.scaffold:
            parses = self.scaffold.steadied(self.graph, self.caster.links, texts, parses, exact)
        if self.judge.wordings:
            parses = list(
                map(partial(pinned, self.caster.search), texts, parses, exact, strict=True)
            )
        return [Phrases(*parts) for parts in zip(texts, parses, exact, strict=True)]

    def _exact_names(self, text: str) -> list[Span]:
        names = self.caster.search.graph.names
        found = [*names.matches(text), *other_names_in(text, names)]
        return [Span(begin, stop) for begin, stop, _ in longest_of(found)]

    def searches(self, texts: Sequence[str]) -> list[Search]:
        found = self.phrases(texts)
        self.caster.search.prepare(p.text[begin:stop] for p in found for begin, stop in p.gains)
        topics = embed(self.encoder, [phrases.topic for phrases in found])
        judged: Iterable[Vectors | None] = [None] * len(found)
        if found and self.judge.wordings:
            parsed = np.stack([phrases.parse.choices["asked"] for phrases in found])
            judged = self.judge.link_scores(topics, parsed)
        each = zip(found, topics @ self.relation_vectors.T, judged, strict=True)
        return [Search(self.caster, *parts, self.is_english) for parts in each]

    def kinds_wanted(self, gists: Sequence[str]) -> Vectors:
        return embed(self.encoder, gists) @ self.kinds[:-1] + self.kinds[-1]
