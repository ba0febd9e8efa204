"""`tfcompat compare`: one program on 1.13.1 and here, one step at a time."""
