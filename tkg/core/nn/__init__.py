"""Text encoders, the training loop and the device. Importing this imports no torch."""
