//! Writes a policy as a short rule file.
