"""Drawing the faces and backs of cards."""
