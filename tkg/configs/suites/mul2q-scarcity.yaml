summary: Training on 1% to 100% of the questions, as in the paper's Figure 5
extends: mul2q
systems: [tempoqr, patkgqa, planner]
seeds: [0, 1, 2]
study: Share of the training questions
variants:
  1%: {train_fraction: 0.01}
  10%: {train_fraction: 0.1}
  100%: {train_fraction: 1.0}
profiles:
  # Twenty-seven fits, so each has a smaller budget than in mul2q.
  quick:
    embeddings.rank: 64
    embeddings.schedule.epochs: 6
    recogniser.max_questions: 2400
    recogniser.schedule.batch_size: 16
    planner.max_questions: 4000
    planner.schedule.batch_size: 16
    llm_subset: 120
notes_if:
  planner: >-
    The gold answers come from the executor that the planner uses, so it has a home advantage here.
    In the quick profile, it learns from at most 4,000 of the questions that it is offered.
published:  # Table 3. The paper prints no numbers for its Figure 5
  "tempoqr, 100% (Liu et al. 2024)": {hits@1: 0.522}
  "patkgqa, 100% (Liu et al. 2024)": {hits@1: 0.614}
