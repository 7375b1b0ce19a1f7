"""The screens of the lesson on bidding."""
