"""The wording and the flow that the full-screen and the plain console share."""
