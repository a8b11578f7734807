//! Counts and searches the comparison policies.
