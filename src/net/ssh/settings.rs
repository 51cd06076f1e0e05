//! The host keys, which are made on first use, and the algorithms on offer.

use std::{sync::Arc, time::Duration};

use data_encoding::HEXLOWER;
use russh::{
    MethodKind, Preferred, SshId, kex,
    keys::{
        Algorithm, EcdsaCurve, HashAlg, PrivateKey,
        ssh_key::{
            LineEnding,
            private::{Ed25519Keypair, RsaKeypair},
        },
    },
    server,
};
use tokio::sync::OnceCell;

use super::SERVER_ID;
use crate::store::{Store, StoreError};

pub struct Settings {
    store: Option<Arc<Store>>,
    /// Ed25519 and ECDSA.
    quick_keys: Vec<PrivateKey>,
    config: OnceCell<Arc<server::Config>>,
}

impl Settings {
    pub async fn load(store: Option<Arc<Store>>) -> Result<Arc<Self>, StoreError> {
        let new_seed = async { HEXLOWER.encode(&rand::random::<[u8; 32]>()) };
        let seed = secret(store.as_deref(), "ssh_host_ed25519_seed", new_seed).await?;
        let seed = HEXLOWER.decode(seed.as_bytes()).ok().and_then(|seed| seed.try_into().ok());
        let ed25519 = PrivateKey::from(Ed25519Keypair::from_seed(&seed.ok_or_else(damaged)?));
        let fingerprint = ed25519.fingerprint(HashAlg::Sha256);
        match store {
            Some(_) => tracing::info!(%fingerprint, "SSH host key"),
            None => {
                tracing::warn!(%fingerprint, "the SSH host key is temporary, since the store is off")
            }
        }
        let new_ecdsa = || {
            PrivateKey::random(&mut rand::rng(), Algorithm::Ecdsa { curve: EcdsaCurve::NistP256 })
                .ok()
        };
        let ecdsa = host_key(store.as_deref(), "ssh_host_ecdsa", new_ecdsa).await?;
        Ok(Arc::new(Self { store, quick_keys: vec![ed25519, ecdsa], config: OnceCell::new() }))
    }

    /// Making an RSA key takes a while, so the first connection waits for it and the start does not.
    pub async fn get(&self) -> Arc<server::Config> {
        let with_rsa = async || {
            let new_rsa = || RsaKeypair::random(&mut rand::rng(), 2048).ok().map(PrivateKey::from);
            let rsa = host_key(self.store.as_deref(), "ssh_host_rsa", new_rsa).await?;
            Ok::<_, StoreError>(config([&self.quick_keys[..], &[rsa]].concat()))
        };
        self.config
            .get_or_try_init(with_rsa)
            .await
            .cloned()
            .unwrap_or_else(|_| config(self.quick_keys.clone()))
    }
}

fn damaged() -> StoreError {
    StoreError::new("a stored SSH host key is damaged")
}

async fn secret(
    store: Option<&Store>,
    name: &str,
    make: impl Future<Output = String>,
) -> Result<String, StoreError> {
    match store {
        Some(store) => store.secret(name, make).await,
        None => Ok(make.await),
    }
}

async fn host_key(
    store: Option<&Store>,
    name: &str,
    make: fn() -> Option<PrivateKey>,
) -> Result<PrivateKey, StoreError> {
    let as_text = move || {
        make()
            .and_then(|key| key.to_openssh(LineEnding::LF).ok())
            .expect("the algorithm is built in")
            .to_string()
    };
    let made = async move {
        tokio::task::spawn_blocking(as_text).await.expect("making a key does not panic")
    };
    PrivateKey::from_openssh(secret(store, name, made).await?).map_err(|_| damaged())
}

fn config(keys: Vec<PrivateKey>) -> Arc<server::Config> {
    let mut preferred = Preferred::default();
    preferred.kex.to_mut().extend([
        kex::ECDH_SHA2_NISTP256,
        kex::ECDH_SHA2_NISTP384,
        kex::ECDH_SHA2_NISTP521,
    ]);
    // That one signs with SHA-1.
    preferred.key.to_mut().retain(|algorithm| *algorithm != Algorithm::Rsa { hash: None });
    let methods = [
        MethodKind::None,
        MethodKind::PublicKey,
        MethodKind::KeyboardInteractive,
        MethodKind::Password,
    ];
    Arc::new(server::Config {
        server_id: SshId::Standard(SERVER_ID.into()),
        keys,
        preferred,
        methods: (&methods[..]).into(),
        auth_rejection_time: Duration::ZERO,
        maximum_packet_size: 8192,
        inactivity_timeout: None,
        ..server::Config::default()
    })
}
