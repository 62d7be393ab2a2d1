"""The rules of FreeCell and its variants, as immutable values. Plain Python."""
