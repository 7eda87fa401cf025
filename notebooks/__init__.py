"""The notebooks that `lwf-lab lab` copies and opens."""
