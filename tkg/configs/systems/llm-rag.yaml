summary: A language model, given facts that a retriever picks, in time order
takes: [10, 20498]
implementation: tkg.baselines.qa.llm:RagLlm
settings: tkg.baselines.qa.llm_settings:RagSettings
uses_llm: true
profiles_from: tempoqr  # for its recogniser
