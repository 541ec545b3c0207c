"""Discord, as the features use it: requests, places, cards and the surfaces that show them."""
