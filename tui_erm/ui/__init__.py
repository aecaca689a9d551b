"""Everything on screen: the state, the views, the lessons, and the app that shows them."""
