"""Turns a stream of judged calls into incidents. Nothing here reads a clock or a file."""
