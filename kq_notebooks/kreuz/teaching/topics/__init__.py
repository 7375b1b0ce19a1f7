"""The topics of the quiz and the worksheets."""
