"""Catalogue, fetch, convert, verify, run and train models. Knows nothing of therapy."""

import os

# Read by each library when it is imported, so it must be set before any of them.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
os.environ["TOKENIZERS_PARALLELISM"] = "false"
