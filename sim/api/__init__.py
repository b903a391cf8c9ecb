"""The public functions of `sim`: studies, carried out and written down."""
