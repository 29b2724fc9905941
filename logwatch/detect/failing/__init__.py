"""The detector of failing calls: spikes, phantom successes and loops."""
