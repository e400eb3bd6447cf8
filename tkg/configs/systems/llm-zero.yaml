summary: A language model, given the question alone
implementation: tkg.baselines.qa.llm:ZeroShotLlm
settings: tkg.baselines.qa.llm_settings:LlmSettings
learns: false
uses_llm: true
