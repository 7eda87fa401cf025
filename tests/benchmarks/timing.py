import time


def best_of(*works, repeats=15):
    """The least CPU time of each, in seconds. They take turns, so that all meet the same machine."""
    best = [float("inf")] * len(works)
    for _ in range(repeats):
        for index, work in enumerate(works):
            started = time.process_time()
            work()
            best[index] = min(best[index], time.process_time() - started)
    return best
