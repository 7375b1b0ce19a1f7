"""Questions for the quiz and the worksheets."""
