//! Finds the best table.
