"""Going over real deals, and advice on a card. Both judge from what one seat could know."""
