"""The gallery and the public functions: batches of pages through the layers below."""
