"""Commands that make files for a policy: exports, int8 models and tickets."""
