"""Trains the parser on questions whose readings are known only up to a few alternatives."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from tkg.baselines.qa.planner.parser import CHOICES, Parser
from tkg.baselines.qa.planner.reading import ANY, Reading, Role, Span
from tkg.core.nn.encoder import Tokens, tokenise
from tkg.core.nn.hardware import device
from tkg.core.nn.schedule import Schedule
from tkg.core.nn.training import train
from tkg.graph.plans.plan import Answer
from tkg.graph.times import Time

_MAX_SPANS = 3
_MIN_STEPS = 150


class Lesson(NamedTuple):
    text: str
    spans: list[Span]
    # One row for each reading: its CHOICES, and then the role of each span.
    alternatives: list[tuple[int, ...]]

    @classmethod
    def of(
        cls, text: str, readings: Sequence[Reading], gold: Sequence[Answer], links: int
    ) -> Lesson:
        spans = sorted(readings[0].cast.roles())
        precision = gold[0].precision - 1 if isinstance(gold[0], Time) else ANY
        rows = []
        for reading in readings:
            cast, roles = reading.cast, reading.cast.roles()
            stated = links if reading.stated == reading.asked else reading.stated
            hops = cast.pivot.hop_link, cast.anchor.hop_link if cast.anchor else ANY
            small = reading.timing, reading.pick, reading.answer, reading.anchor_pick, precision
            tags = [roles[span] for span in spans] + [Role.NONE] * (_MAX_SPANS - len(spans))
            rows.append((reading.asked, stated, *hops, *small, *tags))
        return cls(text, spans, list(dict.fromkeys(rows)))


def teach(parser: Parser, lessons: Sequence[Lesson], schedule: Schedule, name: str) -> None:
    """Raise the summed probability of each question's alternatives.

    A wrong reading fits one question's answers by chance, and the right one fits every question
    that is worded alike, so the right one wins.
    """
    tokens = tokenise(parser.name, [lesson.text for lesson in lessons])
    ranges = [_token_ranges(lesson.spans, t) for lesson, t in zip(lessons, tokens, strict=True)]
    rows = [torch.tensor(lesson.alternatives) for lesson in lessons]

    def loss_of(batch: list[int]) -> Tensor:
        roles, choices = parser([tokens[i] for i in batch])
        table = pad_sequence([rows[i] for i in batch], True, -2).to(device())
        total = _tagging(roles, [tokens[i] for i in batch], [ranges[i] for i in batch], table)
        for column, choice in enumerate(CHOICES):
            chosen = table[..., column]
            total = total + choices[choice].gather(1, chosen.clamp(min=0)) * (chosen >= 0)
        return -total.masked_fill(table[..., 0] == -2, -torch.inf).logsumexp(1).mean()

    schedule = schedule.at_least(_MIN_STEPS, len(lessons))
    train(name, parser, schedule, [len(t.ids) for t in tokens], loss_of)


def _token_ranges(spans: Sequence[Span], tokens: Tokens) -> list[tuple[int, int]]:
    ranges = []
    for span in spans:
        inside = [
            i for i, (b, s) in enumerate(tokens.spans) if b < s and span.begin <= b < span.stop
        ]
        ranges.append((inside[0], inside[-1] + 1) if inside else (0, 0))
    return ranges + [(0, 0)] * (_MAX_SPANS - len(spans))


def _tagging(
    roles: Tensor, tokens: Sequence[Tokens], ranges: Sequence[list[tuple[int, int]]], table: Tensor
) -> Tensor:
    """Each alternative's log-probability of its tags; shape: (questions, alternatives)."""
    lengths = torch.tensor([len(t.ids) for t in tokens], device=device())
    roles = roles * (torch.arange(roles.shape[1], device=device()) < lengths[:, None])[..., None]
    gains = functional.pad((roles - roles[..., :1]).cumsum(1), (0, 0, 1, 0))
    first, stop = torch.tensor(ranges, device=device()).unbind(-1)
    question = torch.arange(len(roles), device=device())[:, None]
    per_span = gains[question, stop] - gains[question, first]  # (questions, spans, roles)
    tags = table[..., -_MAX_SPANS:].clamp(min=0).transpose(1, 2)
    # Halved, or the many tokens would drown the few choices.
    return (roles[..., 0].sum(1, keepdim=True) + per_span.gather(2, tags).sum(1)) / 2
