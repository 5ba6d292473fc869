"""What a piece of code is, apart from how it is laid out."""
