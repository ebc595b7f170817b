"""The page that announces a tournament, its poster, and the form that fills them."""
