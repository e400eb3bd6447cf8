import random
import re

import torch
from hypothesis import given
from hypothesis import strategies as st

from tkg.baselines.qa.planner.misnaming import shortened
from tkg.baselines.qa.planner.paraphrasing import paraphrases, tenses
from tkg.baselines.qa.planner.reading import Span
from tkg.baselines.qa.planner.rewording import Rewriter
from tkg.benchmarks.mul2q.phrases import phrase_book
from tkg.retrievers.lexicon import Lexicon
from tkg.retrievers.settings import MINI_LM


def test_no_paraphrase_teaches_a_verb_that_mul2q_keeps_out_of_training():
    lists = [
        getattr(relation, kind)
        for relation in phrase_book().relations.values()
        for kind in ("holds", "starts", "ends")
    ]
    seen = {form for verbs in lists for verb in verbs[:-1] for form in tenses(verb)}
    unseen = {form for verbs in lists for verb in verbs[-1:] for form in tenses(verb)} - seen
    book = paraphrases()
    groups = [*book.phrases.values(), *(ways for _, ways in book.sentences)]
    written = "\n".join(way for ways in groups for way in ways)
    assert [form for form in unseen if re.search(rf"\b{form.removeprefix('be ')}\b", written)] == []


def test_names_keep_their_spans_and_order_words_stay(sample_benchmark):
    graph, rng = sample_benchmark.graph, random.Random(0)
    rewriter = Rewriter(torch.randn(30_522, 4), Lexicon(graph.labels, MINI_LM), rng)
    changed = 0
    for example in sample_benchmark.splits["train"][:300]:
        spans = [Span(*match[:2]) for match in graph.names.longest_matches(example.text)][:3]
        names = ["17", "28", "39"][: len(spans)]
        text, moved = rewriter.rewrite(example.text, spans, names, 1.8)
        assert all(name in text[b:s].split() for name, (b, s) in zip(names, moved, strict=True))
        if re.search(r"(?i)\bbefore\b", example.text):
            assert re.search("(?i)before|prior|ahead", text)
        changed += moved != sorted(moved)
    assert changed


@given(
    st.lists(st.sampled_from(["Nobel", "Prize", "in", "of", "F.C.", "-"]), min_size=1), st.randoms()
)
def test_a_shortened_name_is_never_empty(words, rng):
    assert shortened(" ".join(words), len, rng).strip()
