//! Whose certificates are believed.

use std::{path::PathBuf, sync::Arc};

use tokio_rustls::{
    TlsConnector,
    rustls::{
        ClientConfig, RootCertStore,
        crypto::ring,
        pki_types::{CertificateDer, pem::PemObject},
    },
};

/// The public authorities, and the operator's own if they name one.
#[derive(Debug, Clone, Default)]
pub struct Trust {
    pub ca_file: Option<PathBuf>,
    /// That file's contents.
    pub ca_pem: Option<Vec<u8>>,
}

/// Must come before any HTTP or TLS client is made.
#[expect(
    deprecated,
    reason = "ring lacks post-quantum key exchange, but builds with only a C compiler"
)]
pub fn choose_cryptography() {
    let _ = ring::default_provider().install_default();
}

fn certificates(pem: &[u8]) -> impl Iterator<Item = CertificateDer<'static>> {
    CertificateDer::pem_slice_iter(pem).flatten()
}

impl Trust {
    pub(super) fn new(ca_file: Option<PathBuf>) -> Result<Self, String> {
        choose_cryptography();
        let Some(path) = ca_file else { return Ok(Self::default()) };
        let wrong = |cause: &dyn std::fmt::Display| format!("{}: {cause}", path.display());
        let pem = std::fs::read(&path).map_err(|error| wrong(&error))?;
        certificates(&pem).next().ok_or_else(|| wrong(&"it holds no PEM certificate"))?;
        let path = std::path::absolute(&path).map_err(|error| wrong(&error))?;
        Ok(Self { ca_file: Some(path), ca_pem: Some(pem) })
    }

    #[expect(deprecated, reason = "it takes the provider that every other client uses")]
    pub fn connector(&self) -> TlsConnector {
        let mut roots = RootCertStore::empty();
        roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
        roots.add_parsable_certificates(certificates(self.ca_pem.as_deref().unwrap_or_default()));
        Arc::new(ClientConfig::builder().with_root_certificates(roots).with_no_client_auth()).into()
    }
}
