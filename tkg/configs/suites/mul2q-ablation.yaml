summary: PATKGQA's base, with each part and with all, as in the paper's Table 5; then ours
extends: mul2q
systems: [patkgqa, patkgqa-plus]
only_with: {patkgqa-plus: [all]}
study: Parts
variants:
  base: {subgraph: false, types: false, timeline: false}
  + subgraph: {subgraph: true, types: false, timeline: false}
  + types: {subgraph: false, types: true, timeline: false}
  + timeline: {subgraph: false, types: false, timeline: true}
  all: {subgraph: true, types: true, timeline: true}
published:  # Tables 5 and 3
  "patkgqa, base (Liu et al. 2024)": {hits@1: 0.522}
  "patkgqa, + subgraph (Liu et al. 2024)": {hits@1: 0.564}
  "patkgqa, + types (Liu et al. 2024)": {hits@1: 0.528}
  "patkgqa, + timeline (Liu et al. 2024)": {hits@1: 0.605}
  "patkgqa, all (Liu et al. 2024)": {hits@1: 0.614}
