summary: Questions of 2, 3 and 4 hops, as in the paper's Table 7
extends: mul2q
systems: [bert, cronkgqa, multiqa, tempoqr, patkgqa, planner]
study: Hops
study_slice: hops
settings: {benchmark.hops: {2: 1, 3: 1, 4: 1}, benchmark.each_length: true}
profiles:
  quick: {benchmark.size: 5000, planner.max_questions: 10000, llm_subset: 120}
  full: {benchmark.size: 10000}
published:  # Table 7
  "bert, hops=2 (Liu et al. 2024)": {hits@1: 0.172}
  "bert, hops=3 (Liu et al. 2024)": {hits@1: 0.083}
  "bert, hops=4 (Liu et al. 2024)": {hits@1: 0.027}
  "cronkgqa, hops=2 (Liu et al. 2024)": {hits@1: 0.383}
  "cronkgqa, hops=3 (Liu et al. 2024)": {hits@1: 0.129}
  "cronkgqa, hops=4 (Liu et al. 2024)": {hits@1: 0.074}
  "multiqa, hops=2 (Liu et al. 2024)": {hits@1: 0.42}
  "multiqa, hops=3 (Liu et al. 2024)": {hits@1: 0.131}
  "multiqa, hops=4 (Liu et al. 2024)": {hits@1: 0.074}
  "tempoqr, hops=2 (Liu et al. 2024)": {hits@1: 0.541}
  "tempoqr, hops=3 (Liu et al. 2024)": {hits@1: 0.172}
  "tempoqr, hops=4 (Liu et al. 2024)": {hits@1: 0.081}
  "patkgqa, hops=2 (Liu et al. 2024)": {hits@1: 0.623}
  "patkgqa, hops=3 (Liu et al. 2024)": {hits@1: 0.375}
  "patkgqa, hops=4 (Liu et al. 2024)": {hits@1: 0.312}
