"""Print measured figures beside their targets."""

import operator
import statistics

_SIGNS = {"<": operator.lt, "<=": operator.le, ">=": operator.ge}


def p95(values):
    return statistics.quantiles(values, n=20, method="inclusive")[-1]


def judge(name, value, sign, target, detail=""):
    met = _SIGNS[sign](value, target)
    verdict = "ok" if met else "MISSED"
    print(f"{verdict:7}{name:52}{value:8.2f}  (target {sign} {target:g})  {detail}", flush=True)
    return met
