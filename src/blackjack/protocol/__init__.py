"""The JSON protocol for other front ends. See docs/protocol.md."""
