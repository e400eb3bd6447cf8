summary: A language model that calls the planner and the graph's lookups as tools
takes: [120, 20498]
implementation: tkg.agents.system:LlmAgent
settings: tkg.agents.settings:AgentSettings
learns: false
uses_llm: true
