"""Other formats in. An importer yields `Output`s and `Notice`s; a `Destination` files them."""
