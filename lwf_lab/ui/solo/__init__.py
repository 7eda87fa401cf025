"""The Solo page."""
