summary: IMR with each set of its three indicators, as in its paper's Table 3
questions: forecast
data: icews14
systems: [imr]
seeds: [0, 1, 2]
study: Indicators that score a path
variants:
  qmd: {indicators: [qmd]}
  ac: {indicators: [ac]}
  pc: {indicators: [pc]}
  qmd+ac: {indicators: [qmd, ac]}
  qmd+pc: {indicators: [qmd, pc]}
  ac+pc: {indicators: [ac, pc]}
  all: {indicators: [qmd, ac, pc]}
profiles:
  quick: {max_queries: 25000}  # many fits, so each is short
published_on:  # the mean of ten seeds
  icews14:
    imr, qmd (its paper): {mrr: 0.3348}
    imr, ac (its paper): {mrr: 0.4105}
    imr, pc (its paper): {mrr: 0.3663}
    imr, qmd+ac (its paper): {mrr: 0.4382}
    imr, qmd+pc (its paper): {mrr: 0.3663}
    imr, ac+pc (its paper): {mrr: 0.4374}
    imr, all (its paper): {mrr: 0.4389}
  icews18:
    imr, qmd (its paper): {mrr: 0.2266}
    imr, ac (its paper): {mrr: 0.2945}
    imr, pc (its paper): {mrr: 0.2482}
    imr, qmd+ac (its paper): {mrr: 0.3184}
    imr, qmd+pc (its paper): {mrr: 0.2275}
    imr, ac+pc (its paper): {mrr: 0.3183}
    imr, all (its paper): {mrr: 0.3189}
  wiki:
    imr, qmd (its paper): {mrr: 0.7712}
    imr, pc (its paper): {mrr: 0.77}
    imr, qmd+ac (its paper): {mrr: 0.8046}
    imr, qmd+pc (its paper): {mrr: 0.7899}
    imr, ac+pc (its paper): {mrr: 0.8041}
    imr, all (its paper): {mrr: 0.8044}
  yago:
    imr, qmd (its paper): {mrr: 0.8987}
    imr, ac (its paper): {mrr: 0.9018}
    imr, pc (its paper): {mrr: 0.9015}
    imr, qmd+ac (its paper): {mrr: 0.9026}
    imr, qmd+pc (its paper): {mrr: 0.9015}
    imr, ac+pc (its paper): {mrr: 0.9024}
    imr, all (its paper): {mrr: 0.9048}
