"""Incidents: what they hold, when people hear of them, and what silences them."""
