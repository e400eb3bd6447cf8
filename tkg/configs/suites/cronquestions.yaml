summary: CronQuestions, questions about dated Wikidata facts
questions: given
layout: cronquestions
data: cronquestions
systems: [planner]
profiles:
  quick: {llm_subset: 150}
published:  # Liu et al. 2024, Table 4; on the official test set
  TempoQR (gold links): {hits@1: 0.918}
  PATKGQA: {hits@1: 0.931}
