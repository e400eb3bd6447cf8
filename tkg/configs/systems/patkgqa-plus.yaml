summary: Ours; PATKGQA that also predicts the relation, direction and role of its answer
takes: [65, 20498]
implementation: tkg.baselines.qa.patkgqa.plus:PatkgqaPlusSystem
settings: tkg.baselines.qa.settings:PatkgqaSettings
uses_gpu: true
profiles_from: tempoqr
