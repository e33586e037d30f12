"""Other formats in. An importer yields `Output`s and `Notice`s; `destination.write` files them."""
