"""How long each lesson's bench takes to record, and how much room it needs in a page."""

import time

from tests.hosts.recordings import RECORDABLE, element

if __name__ == "__main__":
    for name in RECORDABLE:
        start = time.process_time()
        size = len(element(name))
        print(f"{name:18} {time.process_time() - start:4.1f} s {size // 1000:5} kB", flush=True)
