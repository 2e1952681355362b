"""The Feetech bus, the arm on it, and cameras."""
