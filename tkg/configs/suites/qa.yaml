summary: Your own questions on your own facts
questions: given
systems: [tempoqr, patkgqa, planner, llm-zero, llm-rag]
profiles:
  quick: {llm_subset: 150}
