summary: Training on 1% to 100% of the questions, as in the paper's Figure 5
extends: mul2q
systems: [tempoqr, patkgqa, planner]
seeds: [0, 1, 2]
study: Share of the training questions
variants:
  1%: {train_fraction: 0.01}
  3%: {train_fraction: 0.03}
  10%: {train_fraction: 0.1}
  100%: {train_fraction: 1.0}
published:  # Table 3. The paper prints no numbers for its Figure 5
  "tempoqr, 100% (Liu et al. 2024)": {hits@1: 0.522}
  "patkgqa, 100% (Liu et al. 2024)": {hits@1: 0.614}
