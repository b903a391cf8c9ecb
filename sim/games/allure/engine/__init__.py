"""The step machine: the rules as kernels over one record."""
