"""The widgets of the lesson on bidding."""
