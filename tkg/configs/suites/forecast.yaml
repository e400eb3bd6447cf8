summary: Forecast the objects and subjects of a graph's latest facts from the earlier ones
questions: forecast
data: icews14
fallback: sample
systems: [recurrency, imr, ranker]
profiles:
  quick: {llm_subset: 200}
published_on:  # single-step, with the time-aware filter
  icews14:
    ttranse (IMR's paper): {mrr: 0.1343, hits@1: 0.0311, hits@3: 0.1732, hits@10: 0.3455}
    ta-distmult (IMR's paper): {mrr: 0.2647, hits@1: 0.1709, hits@3: 0.3022, hits@10: 0.4541}
    de-simple (IMR's paper): {mrr: 0.3267, hits@1: 0.2443, hits@3: 0.3569, hits@10: 0.4911}
    tntcomplex (IMR's paper): {mrr: 0.3212, hits@1: 0.2335, hits@3: 0.3603, hits@10: 0.4913}
    cygnet (IMR's paper): {mrr: 0.3273, hits@1: 0.2369, hits@3: 0.3631, hits@10: 0.5067}
    renet (IMR's paper): {mrr: 0.3828, hits@1: 0.2868, hits@3: 0.4134, hits@10: 0.5452}
    xerte (IMR's paper): {mrr: 0.4079, hits@1: 0.3270, hits@3: 0.4567, hits@10: 0.5730}
    titer (IMR's paper): {mrr: 0.4173, hits@1: 0.3274, hits@3: 0.4646, hits@10: 0.5844}
    imr (its paper): {mrr: 0.4476, hits@1: 0.3564, hits@3: 0.4949, hits@10: 0.623}
  icews14s:
    recurrency (Gastinger et al. 2024): {mrr: 0.372, hits@10: 0.518}
    TiRGN (Gastinger et al. 2024): {mrr: 0.44, hits@10: 0.638}
    LogCL (second-hand): {mrr: 0.489}
  icews18:
    ttranse (IMR's paper): {mrr: 0.0831, hits@1: 0.0192, hits@3: 0.0856, hits@10: 0.2189}
    ta-distmult (IMR's paper): {mrr: 0.1675, hits@1: 0.0861, hits@3: 0.1841, hits@10: 0.3359}
    de-simple (IMR's paper): {mrr: 0.1930, hits@1: 0.1153, hits@3: 0.2186, hits@10: 0.3480}
    tntcomplex (IMR's paper): {mrr: 0.2754, hits@1: 0.1952, hits@3: 0.3080, hits@10: 0.4286}
    cygnet (IMR's paper): {mrr: 0.2493, hits@1: 0.1590, hits@3: 0.2828, hits@10: 0.4261}
    renet (IMR's paper): {mrr: 0.2881, hits@1: 0.1905, hits@3: 0.3244, hits@10: 0.4751}
    xerte (IMR's paper): {mrr: 0.2931, hits@1: 0.2103, hits@3: 0.3351, hits@10: 0.4648}
    tango-tucker (IMR's paper): {mrr: 0.2868, hits@1: 0.1935, hits@3: 0.3217, hits@10: 0.4704}
    tango-distmult (IMR's paper): {mrr: 0.2675, hits@1: 0.1792, hits@3: 0.3008, hits@10: 0.4409}
    titer (IMR's paper): {mrr: 0.2998, hits@1: 0.2205, hits@3: 0.3346, hits@10: 0.4483}
    imr (its paper): {mrr: 0.3245, hits@1: 0.2297, hits@3: 0.3605, hits@10: 0.4936}
    recurrency (Gastinger et al. 2024): {mrr: 0.287, hits@10: 0.437}
    TiRGN (Gastinger et al. 2024): {mrr: 0.337, hits@10: 0.542}
    LogCL (second-hand): {mrr: 0.357}
  wiki:
    ttranse (IMR's paper): {mrr: 0.2927, hits@1: 0.2167, hits@3: 0.3443, hits@10: 0.4239}
    ta-distmult (IMR's paper): {mrr: 0.4453, hits@1: 0.3992, hits@3: 0.4873, hits@10: 0.5171}
    de-simple (IMR's paper): {mrr: 0.4543, hits@1: 0.4260, hits@3: 0.4771, hits@10: 0.4955}
    tntcomplex (IMR's paper): {mrr: 0.4503, hits@1: 0.4004, hits@3: 0.4931, hits@10: 0.5203}
    cygnet (IMR's paper): {mrr: 0.3389, hits@1: 0.2906, hits@3: 0.3610, hits@10: 0.4186}
    renet (IMR's paper): {mrr: 0.4966, hits@1: 0.4688, hits@3: 0.5119, hits@10: 0.5348}
    xerte (IMR's paper): {mrr: 0.7114, hits@1: 0.6805, hits@3: 0.7611, hits@10: 0.7901}
    tango-tucker (IMR's paper): {mrr: 0.5043, hits@1: 0.4852, hits@3: 0.5147, hits@10: 0.5358}
    tango-distmult (IMR's paper): {mrr: 0.5115, hits@1: 0.4966, hits@3: 0.5216, hits@10: 0.5335}
    titer (IMR's paper): {mrr: 0.7550, hits@1: 0.7296, hits@3: 0.7749, hits@10: 0.7902}
    imr (its paper): {mrr: 0.8041, hits@1: 0.7604, hits@3: 0.8491, hits@10: 0.8595}
    recurrency (Gastinger et al. 2024): {mrr: 0.815, hits@10: 0.871}
    TiRGN (Gastinger et al. 2024): {mrr: 0.817, hits@10: 0.871}
    CognTKE (second-hand): {mrr: 0.832}
  yago:
    ttranse (IMR's paper): {mrr: 0.3119, hits@1: 0.1812, hits@3: 0.4091, hits@10: 0.5121}
    ta-distmult (IMR's paper): {mrr: 0.5492, hits@1: 0.4815, hits@3: 0.5961, hits@10: 0.6671}
    de-simple (IMR's paper): {mrr: 0.5491, hits@1: 0.5164, hits@3: 0.5730, hits@10: 0.6017}
    tntcomplex (IMR's paper): {mrr: 0.5798, hits@1: 0.5292, hits@3: 0.6133, hits@10: 0.6669}
    cygnet (IMR's paper): {mrr: 0.5207, hits@1: 0.4536, hits@3: 0.5612, hits@10: 0.6377}
    renet (IMR's paper): {mrr: 0.5802, hits@1: 0.5306, hits@3: 0.6108, hits@10: 0.6629}
    xerte (IMR's paper): {mrr: 0.8419, hits@1: 0.8009, hits@3: 0.8802, hits@10: 0.8978}
    tango-tucker (IMR's paper): {mrr: 0.5783, hits@1: 0.5305, hits@3: 0.6078, hits@10: 0.6585}
    tango-distmult (IMR's paper): {mrr: 0.6270, hits@1: 0.5918, hits@3: 0.6031, hits@10: 0.6790}
    titer (IMR's paper): {mrr: 0.8747, hits@1: 0.8489, hits@3: 0.8996, hits@10: 0.9027}
    imr (its paper): {mrr: 0.9024, hits@1: 0.8791, hits@3: 0.9265, hits@10: 0.9277}
    recurrency (Gastinger et al. 2024): {mrr: 0.909, hits@10: 0.93}
    TiRGN (Gastinger et al. 2024): {mrr: 0.88, hits@10: 0.929}
    DaeMon (second-hand): {mrr: 0.916}
