summary: llm-rag with each retriever, and with its facts shuffled
questions: mul2q
data: wikidata12k
fallback: sample
systems: [llm-rag]
study: Retriever
variants:
  subgraph: {retriever: subgraph}
  dense: {retriever: dense}
  focused: {retriever: focused}
  focused and shuffled: {retriever: focused, order: shuffled}
profiles:
  # Room for most whole subgraphs, which the small model's usual budget would cut.
  quick: {llm_subset: 120, max_prompt_tokens: 2000, planner.max_questions: 10000}
