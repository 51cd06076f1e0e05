//! Stands in for the `webpki-roots` crate, through `[patch]` in laststick's `Cargo.toml`.
//!
//! sqlx trusts every authority in that crate's list beside those in `sslrootcert`, and has no
//! option to turn this off. With an empty list it trusts only the file that it is given.

/// No authority is trusted unasked.
pub const TLS_SERVER_ROOTS: &[rustls_pki_types::TrustAnchor<'static>] = &[];
