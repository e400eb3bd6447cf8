summary: The whole subgraph against focused evidence, on a folder in MultiTQ's layout
questions: given
layout: multitq
systems: [llm-rag]
variants:
  subgraph: {retriever: subgraph}
  focused: {retriever: focused}
settings: {llm_subset: 60, max_prompt_tokens: 2000}
