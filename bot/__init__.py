"""The application: settings, storage, services, images, Discord commands and the CLI."""

import os

# This must come before numpy is imported. Our matrices are small, so a pool of BLAS threads would
# only slow the start and compete with the event loop.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
