"""The long-running process: its loop, and its ties to systemd and Prometheus."""
