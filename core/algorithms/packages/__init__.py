"""The packages that ship with Pukeko. They arrive through entry points: nothing imports them."""
