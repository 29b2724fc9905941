"""Made-up transcripts, for the demo and the drill."""
