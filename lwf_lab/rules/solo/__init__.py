"""The mechanics of solo and sandbox play, a module for each system."""
