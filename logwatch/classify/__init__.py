"""Decides whether a call failed, why, and what the agent made of it."""
