"""The optional config file, and the places that logwatch uses without one."""
