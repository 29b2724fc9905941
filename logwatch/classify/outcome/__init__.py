"""Decides what came of a failure: a retry, a claim of success, an admission, or nothing."""
