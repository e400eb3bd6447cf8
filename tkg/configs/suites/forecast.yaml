summary: Forecast the objects and subjects of a graph's latest facts from the earlier ones
questions: forecast
data: icews14
fallback: sample
systems: [recurrency, imr, ranker]
profiles:
  quick: {llm_subset: 200}
published_on:  # single-step, with the time-aware filter
  icews14:
    imr (its paper): {mrr: 0.4476, hits@1: 0.3564, hits@3: 0.4949, hits@10: 0.623}
  icews14s:
    recurrency (Gastinger et al. 2024): {mrr: 0.372, hits@10: 0.518}
    TiRGN (Gastinger et al. 2024): {mrr: 0.44, hits@10: 0.638}
    LogCL (second-hand): {mrr: 0.489}
  icews18:
    imr (its paper): {mrr: 0.3245, hits@1: 0.2297, hits@3: 0.3605, hits@10: 0.4936}
    recurrency (Gastinger et al. 2024): {mrr: 0.287, hits@10: 0.437}
    TiRGN (Gastinger et al. 2024): {mrr: 0.337, hits@10: 0.542}
    LogCL (second-hand): {mrr: 0.357}
  wiki:
    imr (its paper): {mrr: 0.8041, hits@1: 0.7604, hits@3: 0.8491, hits@10: 0.8595}
    recurrency (Gastinger et al. 2024): {mrr: 0.815, hits@10: 0.871}
    TiRGN (Gastinger et al. 2024): {mrr: 0.817, hits@10: 0.871}
    CognTKE (second-hand): {mrr: 0.832}
  yago:
    imr (its paper): {mrr: 0.9024, hits@1: 0.8791, hits@3: 0.9265, hits@10: 0.9277}
    recurrency (Gastinger et al. 2024): {mrr: 0.909, hits@10: 0.93}
    TiRGN (Gastinger et al. 2024): {mrr: 0.88, hits@10: 0.929}
    DaeMon (second-hand): {mrr: 0.916}
