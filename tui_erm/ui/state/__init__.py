"""How keys, clicks and time change the state. Nothing here needs a terminal."""
