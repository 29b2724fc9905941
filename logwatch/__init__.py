"""Finds failed tool calls in agent transcripts."""
