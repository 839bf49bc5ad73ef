class ModelError(Exception):
    """A model cannot be fetched, built or run. The message is one sentence for the user."""
