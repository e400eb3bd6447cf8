summary: Trained models against zero-shot and RAG LLMs on Mul²Questions, rebuilt from a graph
questions: mul2q
data: wikidata12k
fallback: sample
systems: [tempoqr, patkgqa, planner, llm-zero, llm-rag]
profiles:
  quick: {llm_subset: 120, planner.max_questions: 10000}
notes:
  - >-
    Mul²Questions was never released, so it is rebuilt here by the paper's method. These scores
    and the published ones are on different questions and a different graph.
notes_if:
  planner: >-
    The gold answers come from the executor that the planner uses, so it has a home advantage here.
published:  # Liu et al. 2024, Tables 3 and 8
  bert (Liu et al. 2024): {hits@1: 0.167, hits@10: 0.505}
  roberta (Liu et al. 2024): {hits@1: 0.16, hits@10: 0.503}
  embedkgqa (Liu et al. 2024): {hits@1: 0.322, hits@10: 0.629}
  cronkgqa (Liu et al. 2024): {hits@1: 0.378, hits@10: 0.688}
  multiqa (Liu et al. 2024): {hits@1: 0.416, hits@10: 0.721}
  tempoqr (Liu et al. 2024): {hits@1: 0.522, hits@10: 0.765}
  patkgqa (Liu et al. 2024): {hits@1: 0.614, hits@10: 0.862}
  Llama-2 13B, zero-shot: {hits@1: 0.228}
  Llama-2 13B, RAG: {hits@1: 0.719}
