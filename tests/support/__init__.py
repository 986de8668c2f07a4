"""Harnesses that the tests and the load benchmark share."""

import os
from pathlib import Path

_named = os.environ.get("PSEUDOQUOTE_SHARED")
SHARED = Path(_named).resolve() if _named and Path(_named).is_dir() else None
