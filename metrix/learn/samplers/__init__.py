"""Steps that change the training rows, and never the rows to predict."""
