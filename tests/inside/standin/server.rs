//! The loopback listeners, and a client that can reach nothing else.

use std::net::SocketAddr;
use std::sync::Arc;

use axum::Router;
use axum::extract::{DefaultBodyLimit, Request};
use axum::middleware::map_request;
use axum::serve::{Listener, ListenerExt};
use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use serde::{Deserialize, Serialize};
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinSet;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::ServerConfig;
use tokio_rustls::rustls::crypto::ring;
use tokio_rustls::rustls::pki_types::PrivatePkcs8KeyDer;
use tokio_rustls::server::TlsStream;

use super::{Shared, gateway, rest};

/// Where the stand-in is and how to know it. It serialises, to be handed to a child process.
#[derive(Clone, Serialize, Deserialize)]
pub struct Address {
    socket: SocketAddr,
    certificate: String,
}

impl Address {
    /// A client for which every name means the stand-in, and which trusts nobody else.
    pub fn client(&self) -> reqwest::ClientBuilder {
        reqwest::Client::builder()
            .no_proxy()
            .dns_resolver(Arc::new(self.clone()))
            .tls_built_in_root_certs(false)
            .add_root_certificate(
                reqwest::Certificate::from_pem(self.certificate.as_bytes()).unwrap(),
            )
    }
}

impl Resolve for Address {
    fn resolve(&self, _: Name) -> Resolving {
        let only: Addrs = Box::new(std::iter::once(self.socket));
        Box::pin(async { Ok(only) })
    }
}

pub async fn listen(shared: &Shared) -> (Address, JoinSet<()>) {
    let names = ["discord.com".to_owned(), "cdn.discordapp.com".to_owned()];
    let identity = rcgen::generate_simple_self_signed(names).unwrap();
    let key = PrivatePkcs8KeyDer::from(identity.signing_key.serialize_der());
    #[expect(deprecated, reason = "loopback needs no post-quantum keys, and ring is already built")]
    let config = ServerConfig::builder_with_provider(Arc::new(ring::default_provider()));
    let config = config.with_safe_default_protocol_versions().unwrap().with_no_client_auth();
    let config = config.with_single_cert(vec![identity.cert.der().clone()], key.into()).unwrap();
    let secure = Tls {
        tcp: TcpListener::bind("127.0.0.1:0").await.unwrap(),
        acceptor: Arc::new(config).into(),
        handshakes: JoinSet::new(),
    };
    let address =
        Address { socket: secure.local_addr().unwrap(), certificate: identity.cert.pem() };

    let plain = TcpListener::bind("127.0.0.1:0").await.unwrap();
    shared.change(|world| world.gateway.url = format!("ws://{}", plain.local_addr().unwrap()));
    let plain = plain.tap_io(|stream| drop(stream.set_nodelay(true)));

    let proxy = TcpListener::bind("127.0.0.1:0").await.unwrap();
    shared.change(|world| world.proxy_url = format!("http://{}", proxy.local_addr().unwrap()));
    let proxy = proxy.tap_io(|stream| drop(stream.set_nodelay(true)));

    let rest = Router::new()
        .fallback(rest::serve)
        .layer(DefaultBodyLimit::disable())
        .with_state(shared.clone());
    let counter = shared.clone();
    let direct = rest.clone().layer(map_request(move |request: Request| {
        counter.change(|world| world.direct_requests += 1);
        async { request }
    }));
    let gateway = Router::new().fallback(gateway::serve).with_state(shared.clone());
    let mut servers = JoinSet::new();
    servers.spawn(async { axum::serve(secure, direct).await.unwrap() });
    servers.spawn(async { axum::serve(proxy, rest).await.unwrap() });
    servers.spawn(async { axum::serve(plain, gateway).await.unwrap() });
    (address, servers)
}

struct Tls {
    tcp: TcpListener,
    acceptor: TlsAcceptor,
    handshakes: JoinSet<Option<(TlsStream<TcpStream>, SocketAddr)>>,
}

impl Listener for Tls {
    type Io = TlsStream<TcpStream>;
    type Addr = SocketAddr;

    async fn accept(&mut self) -> (Self::Io, Self::Addr) {
        loop {
            tokio::select! {
                (stream, peer) = Listener::accept(&mut self.tcp) => {
                    drop(stream.set_nodelay(true));
                    let handshake = self.acceptor.accept(stream);
                    self.handshakes.spawn(async move { Some((handshake.await.ok()?, peer)) });
                }
                Some(done) = self.handshakes.join_next() => {
                    if let Ok(Some(connection)) = done {
                        return connection;
                    }
                }
            }
        }
    }

    fn local_addr(&self) -> std::io::Result<Self::Addr> {
        self.tcp.local_addr()
    }
}
