summary: Ours; reads a question as a plan, and answers with the executor and its facts
takes: [120, 20498]
implementation: tkg.baselines.qa.planner.system:Planner
settings: tkg.baselines.qa.planner.settings:PlannerSettings
uses_gpu: true
profiles:
  full:
    max_questions: 100000
    schedule: {epochs: 2, learning_rate: 1.0e-4}
