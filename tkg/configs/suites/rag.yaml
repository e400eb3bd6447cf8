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
  quick: {llm_subset: 120, planner.max_questions: 10000}
