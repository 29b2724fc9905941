"""Something regular has stopped: a whole agent, a job, people's messages, or an integration."""

AGENTS, JOBS = "silence", "jobs"  # the names of two detectors that each give way to the other
