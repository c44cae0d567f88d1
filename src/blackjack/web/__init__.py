"""The table for phones and browsers. See docs/serving.md."""
