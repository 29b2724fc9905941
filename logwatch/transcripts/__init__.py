"""Turns entries into results and turns, with a module for each format."""
