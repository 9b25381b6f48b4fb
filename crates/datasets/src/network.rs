//! Downloads files from GitHub.

use std::io::{self, Read};
use std::{fmt, sync::Arc, time::Duration};

use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Proxy};

use crate::{Cause, Content, Dataset, archive, files::ByPath, list::TARBALL_HOST};

const FILE_HOST: &str = "https://raw.githubusercontent.com";

/// How to download. It trusts the system's certificates, so that it works behind a hospital's own proxy.
pub struct Network {
    file_host: String,
    tarball_host: String,
    proxy: Option<Proxy>,
    timeout: Duration,
    size_limit: u64,
    on_progress: Box<dyn Fn(Progress<'_>) + Send + Sync>,
}

/// How far one download has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress<'a> {
    /// The data set's name.
    pub dataset: &'a str,
    /// The file's path, or `None` for the commit's tarball.
    pub path: Option<&'a str>,
    /// Bytes so far.
    pub received: u64,
    /// Bytes in all, if the server says.
    pub total: Option<u64>,
}

impl Network {
    /// GitHub, through the proxy that `ALL_PROXY`, `HTTPS_PROXY` or `HTTP_PROXY` names, unless `NO_PROXY` exempts it.
    pub fn github() -> Self {
        Self { proxy: Proxy::try_from_env(), ..Self::direct(FILE_HOST, TARBALL_HOST) }
    }

    /// Other servers, without a proxy. They answer at `file_host/REPOSITORY/COMMIT/PATH` and
    /// `tarball_host/REPOSITORY/tar.gz/COMMIT`.
    pub fn direct(file_host: &str, tarball_host: &str) -> Self {
        Self {
            file_host: file_host.trim_end_matches('/').to_owned(),
            tarball_host: tarball_host.trim_end_matches('/').to_owned(),
            proxy: None,
            timeout: Duration::from_secs(30),
            size_limit: archive::SIZE_LIMIT,
            on_progress: Box::new(|_| ()),
        }
    }

    /// How long a server may stay silent; 30 seconds by default. A slow download may take any time.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// The most bytes to take in one download, and to unpack from one; 2 GiB by default.
    pub fn size_limit(self, size_limit: u64) -> Self {
        Self { size_limit, ..self }
    }

    /// Calls `report` whenever bytes arrive.
    pub fn on_progress(self, report: impl Fn(Progress<'_>) + Send + Sync + 'static) -> Self {
        Self { on_progress: Box::new(report), ..self }
    }

    pub(crate) fn download(&self, dataset: &Dataset, needed: impl Fn(&str) -> bool) -> Result<ByPath, Cause> {
        let agent = self.agent();
        let Content::Files(checksums) = &dataset.content else {
            return self.get(&agent, dataset, None, |body| archive::unpack(body, self.size_limit, needed));
        };
        let mut files = ByPath::new();
        for path in checksums.keys().chain(&dataset.unchecked).filter(|path| needed(path)) {
            let mut bytes = Vec::new();
            match self.get(&agent, dataset, Some(path), |body| body.read_to_end(&mut bytes)) {
                Err(Cause::Status { status: 404, .. }) if dataset.is_unchecked(path) => continue,
                result => result?,
            };
            files.insert(path.clone(), bytes);
        }
        Ok(files)
    }

    #[allow(deprecated, reason = "ring lacks post-quantum key exchange, which public, checksummed files do not need")]
    fn agent(&self) -> Agent {
        let tls = TlsConfig::builder()
            .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()))
            .root_certs(RootCerts::PlatformVerifier);
        let timeout = Some(self.timeout);
        Agent::config_builder()
            .tls_config(tls.build())
            .https_only(self.file_host.starts_with("https:") && self.tarball_host.starts_with("https:"))
            .proxy(self.proxy.clone())
            .timeout_resolve(timeout)
            .timeout_connect(timeout)
            .timeout_per_read(timeout)
            .timeout_per_write(timeout)
            .build()
            .new_agent()
    }

    /// Requests one file, or the tarball, and lets `consume` read the answer.
    fn get<T>(
        &self,
        agent: &Agent,
        dataset: &Dataset,
        path: Option<&str>,
        consume: impl FnOnce(&mut dyn Read) -> io::Result<T>,
    ) -> Result<T, Cause> {
        let url = match path {
            Some(path) => format!("{}/{}/{}/{}", self.file_host, dataset.repository, dataset.commit, escape(path)),
            None => dataset.tarball_url(&self.tarball_host),
        };
        let body = match agent.get(&url).call() {
            Ok(response) => response.into_body(),
            Err(ureq::Error::StatusCode(status)) => return Err(Cause::Status { url, status }),
            Err(error) => return Err(Cause::Unreachable { url, error: error.into_io() }),
        };
        let progress = Progress { dataset: &dataset.name, path, received: 0, total: body.content_length() };
        consume(&mut Metered { body: body.into_reader(), progress, network: self })
            .map_err(|error| Cause::of_read(error, self.size_limit, |error| Cause::Download { url, error }))
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Network({}, {})", self.file_host, self.tarball_host)
    }
}

/// Reports progress, and stops at the size limit.
struct Metered<'a, R> {
    body: R,
    progress: Progress<'a>,
    network: &'a Network,
}

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.body.read(buffer)?;
        self.progress.received += len as u64;
        if self.progress.received.max(self.progress.total.unwrap_or(0)) > self.network.size_limit {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        (self.network.on_progress)(self.progress);
        Ok(len)
    }
}

fn escape(path: &str) -> String {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"/-._~".contains(&byte);
    path.bytes().map(|byte| if is_plain(byte) { char::from(byte).into() } else { format!("%{byte:02X}") }).collect()
}
