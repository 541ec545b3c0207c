"""The hunt: three minutes to find words in a grid."""
