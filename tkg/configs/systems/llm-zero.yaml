summary: A language model, given the question alone
takes: [3, 20498]
implementation: tkg.baselines.qa.llm:ZeroShotLlm
settings: tkg.llm.settings:LlmSettings
learns: false
uses_llm: true
