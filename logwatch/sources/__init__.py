"""Finds transcripts on disk, and yields their new entries as bytes."""
