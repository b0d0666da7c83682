"""Text to model and back (`text`), and a request checked against its deck (`binding`)."""
