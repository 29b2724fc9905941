"""One summary of the store, and its renderings."""
