"""A class's bids, typed or pasted. What is unclear is reported or asked, never guessed."""
