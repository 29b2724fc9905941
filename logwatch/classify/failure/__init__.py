"""Decides whether one result is a failure, and for what reason."""
