"""What card games share: card files and sheets, decks, deck lists and the words for cards."""
