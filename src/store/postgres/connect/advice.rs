//! Explaining why a connection failed. The driver's error is matched against a list of known
//! symptoms, and what the operator should change is added to it.

use crate::store::StoreError;

/// Adds what to change, to the errors that say so only to an expert.
pub fn with_advice(StoreError(error): StoreError) -> StoreError {
    const ADVICE: [(&str, &str); 9] = [
        (
            "UnsupportedCertVersion",
            "The database's certificate is of X.509 version 1. Sign it again with an extension, \
          such as subjectAltName=DNS:HOST by `openssl x509 -extfile`; or, on a private network, add sslmode=disable",
        ),
        (
            "CaUsedAsEndEntity",
            "The database's certificate is marked as an authority's. Make it again with \
          `-addext basicConstraints=CA:FALSE -addext subjectAltName=DNS:HOST`",
        ),
        (
            "UnknownIssuer",
            "The database's certificate is not signed by the authority in sslrootcert or, without that, \
          in ~/.postgresql/root.crt or among the public ones. Set sslrootcert to the file of the one that signed it",
        ),
        (
            "server does not support TLS",
            "TLS is asked for by sslmode, or by a root certificate in sslrootcert or ~/.postgresql/root.crt. \
          Set `ssl = on` in postgresql.conf; or, on a private network, add sslmode=disable",
        ),
        (
            "pg_hba.conf",
            "Give this role and host a line in pg_hba.conf. A hostssl line needs TLS, and a hostnossl line needs sslmode=disable or allow",
        ),
        (
            "not valid for name",
            "The database's certificate must have its host in subjectAltName; a common name does not count",
        ),
        (
            "unsupported startup parameter",
            "In pgbouncer.ini set `ignore_startup_parameters = extra_float_digits`, and keep pool_mode at session",
        ),
        (
            "permission denied for schema",
            "As the database's owner, run `GRANT CREATE ON SCHEMA public TO ROLE` for the role in store.url",
        ),
        (
            "must be owner",
            "Connect as the role that made the tables, or run `REASSIGN OWNED BY THAT_ROLE TO THIS_ROLE`",
        ),
    ];
    match ADVICE.iter().find(|(symptom, _)| error.contains(symptom)) {
        Some((_, advice)) => StoreError(format!("{error}. {advice}")),
        None => StoreError(error),
    }
}
