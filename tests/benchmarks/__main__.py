"""`python -m tests.benchmarks [names]`: run the `bench_*.py` files here, and print a Markdown table for each.

Each has a `run()` that yields rows of (what, measured, target).
"""

import sys
from importlib import import_module
from pathlib import Path


def main(names):
    known = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py"))
    chosen = [name.removeprefix("bench_") for name in names] or known
    for name in set(chosen) - set(known):
        sys.exit(f"There is no benchmark called {name!r}. Choose from: {', '.join(known)}.")
    for name in chosen:
        print(f"\n## {name}\n\n| What | Measured | Target |\n| --- | --- | --- |")
        for row in import_module(f"tests.benchmarks.bench_{name}").run():
            print(f"| {' | '.join(map(str, row))} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
