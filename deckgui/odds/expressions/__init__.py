"""What a question is bound to: integer arithmetic over measures of piles."""
