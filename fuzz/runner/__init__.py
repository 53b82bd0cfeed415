"""The campaign runner behind fuzz/run."""
