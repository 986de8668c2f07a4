"""Text to tokens and back: normalise, split into sentences, tokenise, rejoin."""
