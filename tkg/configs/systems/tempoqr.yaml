summary: TempoQR-Hard (Mavromatis et al. 2022), over TComplEx embeddings
takes: [130, 20498]
implementation: tkg.baselines.qa.embedding_system:TempoQRSystem
settings: tkg.baselines.qa.settings:TempoQRSettings
uses_gpu: true
profiles:
  # One budget for TempoQR and PATKGQA. The encoder, batch size and learning rate are those of
  # Liu et al.; the fusion layers and the 20 epochs are TempoQR's.
  full:
    recogniser:
      encoder: google-bert/bert-base-uncased
      max_questions: null
      dropout: 0.1
      schedule: {epochs: 3, batch_size: 32, learning_rate: 3.0e-5}
    embeddings:
      rank: 256
      negatives: null
      schedule: {epochs: 50, batch_size: 1000}
    encoder: google-bert/bert-base-uncased
    freeze_encoder: false
    max_questions: null
    layers: 6
    heads: 8
    dropout: 0.1
    schedule: {epochs: 20, batch_size: 20, learning_rate: 1.0e-5}
