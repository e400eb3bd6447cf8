summary: PATKGQA (Liu et al. 2024), which adds a subgraph, type heads and timeline matching
takes: [65, 20498]
implementation: tkg.baselines.qa.patkgqa.system:PatkgqaSystem
settings: tkg.baselines.qa.settings:PatkgqaSettings
uses_gpu: true
profiles_from: tempoqr
