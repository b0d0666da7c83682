"""What is asked, as frozen values. Nothing here parses text or imports NumPy."""
