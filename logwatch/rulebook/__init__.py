"""Loads the rule files, which hold all that logwatch knows about wording."""
