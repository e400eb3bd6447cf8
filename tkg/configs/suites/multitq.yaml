summary: MultiTQ, questions about dated political events
questions: given
layout: multitq
data: multitq
systems: [planner]
profiles:
  quick: {llm_subset: 150}
published:  # on the official test set
  AT2QA, an LLM agent (by substring): {hits@1: 0.887}
  Temp-R1: {hits@1: 0.780}
