"""Running the stages in a data folder. This is the only package that knows them all."""
