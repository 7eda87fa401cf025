"""How long a Domain takes to generate, and how that grows with its size."""

import gc
import time
from statistics import median

import lwf_lab as lwf


def seconds(tracts, seeds):
    times = []
    for seed in seeds:
        gc.collect()
        start = time.process_time()
        lwf.generate_domain(seed=seed, tracts=tracts)
        times.append(time.process_time() - start)
    return median(times)


def run():
    seconds(12, ["load the pack"])
    small, large = seconds(12, range(15)), seconds(120, range(15, 20))
    yield "Generate a 12-Tract Domain", f"{small:.3f} s", "about 0.15 s"
    yield "120 Tracts against 12", f"{large / small:.1f}×", "12×"
