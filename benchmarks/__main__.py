"""`python -m benchmarks [NAME…]`."""

import importlib
import sys

ALL = ("dice", "pictures", "panels", "throughput", "growth", "crowd", "stalls")

if __name__ == "__main__":
    for name in sys.argv[1:] or ALL:
        for row in importlib.import_module(f"benchmarks.{name}").rows():
            print(row, flush=True)
