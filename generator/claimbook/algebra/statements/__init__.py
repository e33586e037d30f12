"""A formula to its statements, each a chain of sides with relation signs between them."""
