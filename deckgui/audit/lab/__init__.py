"""The shuffle lab's experiments. Each is a job whose partial and final results are Exhibits."""
