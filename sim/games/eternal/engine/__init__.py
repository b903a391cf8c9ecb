"""The rules, as kernels over one record. E1 to E54 are the rules of docs/eternal.md."""
