"""Small edits of source code. A kind offers them, and the diagnosis tries them."""
