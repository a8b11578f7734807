//! The checker's tests, in one binary so that they link once. None of them runs the prover.

mod abstraction;
mod forgeries;
