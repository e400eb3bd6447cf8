summary: BERT-base, with a linear head over graph embeddings
takes: [200, 20498]
implementation: tkg.baselines.qa.embedding_system:LanguageModelSystem
settings: tkg.baselines.qa.settings:EmbeddingModelSettings
uses_gpu: true
profiles_from: tempoqr
profiles:
  quick: {encoder: google-bert/bert-base-uncased, schedule.epochs: 6}
