"""What a class can do in the room."""
