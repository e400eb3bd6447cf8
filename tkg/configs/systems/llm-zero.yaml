summary: A language model, given the question alone
implementation: tkg.baselines.qa.llm:ZeroShotLlm
settings: tkg.llm.settings:LlmSettings
learns: false
uses_llm: true
