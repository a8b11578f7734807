//! Counts the winning tables.
