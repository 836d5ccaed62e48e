"""Every timing of the project. `python -m benchmarks` runs them; docs/performance.md has the figures."""

import os

# As the command line does. It must be set before numpy is imported.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
