# List the recipes
default:
    @just --list

# Prove fzy's policy for 9 cards
run:
    cargo run --release -- verify fzy -n 9

# Run the tests
test:
    cargo test --workspace

# Run the tests that take minutes; some need Coq
test-long:
    cargo install rate --version 0.3.0
    cargo test --workspace --release -- --ignored

# Test the page in headless Chromium; needs Node.js
test-page:
    cargo build -p immobilizer-cli
    cd crates/cli/browser && npm ci && npm run lint && npm test

# Check the Coq proofs for every number of cards
proofs:
    bash docs/proofs/check

# Time the product beside its peers
bench *suites:
    cargo run --release --manifest-path crates/bench/Cargo.toml -- {{suites}}

# Run everything that CI runs
ci:
    bash .ci/run
