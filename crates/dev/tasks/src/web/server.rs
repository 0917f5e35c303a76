//! Serves a folder to this computer alone.

use std::{net::Ipv4Addr, path::PathBuf};

use anyhow::{Context, Result};
use axum::{
    Router,
    http::{Uri, header::CACHE_CONTROL},
    middleware::map_response,
    response::{Redirect, Response},
    routing::get,
};
use tokio::{net::TcpListener, runtime::Runtime, task::JoinHandle};
use tower_http::services::ServeDir;

/// The site is served under a sub-path, so that a link which assumes the root fails at once.
const PREFIX: &str = "/gridcade/";

/// It serves until it is dropped.
pub(super) struct Server {
    pub(super) address: String,
    runtime: Runtime,
    task: JoinHandle<std::io::Result<()>>,
}

impl Server {
    /// Port 0 picks a free one.
    pub(super) fn start(folder: PathBuf, port: u16) -> Result<Self> {
        let to_page = get(async |uri: Uri| {
            Redirect::temporary(&format!("{PREFIX}?{}", uri.query().unwrap_or_default()))
        });
        // A browser must not mix files from before and after a rebuild.
        let uncached = async |response: Response| ([(CACHE_CONTROL, "no-cache")], response);
        let site = Router::new()
            .route("/", to_page.clone())
            .route(PREFIX.trim_end_matches('/'), to_page)
            .nest_service(PREFIX, ServeDir::new(folder))
            .layer(map_response(uncached));
        let runtime = Runtime::new()?;
        let listener = (runtime.block_on(TcpListener::bind((Ipv4Addr::LOCALHOST, port))))
            .with_context(|| format!("cannot listen on port {port}"))?;
        Ok(Self {
            address: format!("http://{}{PREFIX}", listener.local_addr()?),
            task: runtime.spawn(axum::serve(listener, site).into_future()),
            runtime,
        })
    }

    /// Returns only if serving fails.
    pub(super) fn wait(self) -> Result<()> {
        Ok(self.runtime.block_on(self.task)??)
    }
}

#[cfg(test)]
mod tests {
    use std::{
        io::{Write, read_to_string},
        net::TcpStream,
    };

    use super::*;
    use crate::shell;

    fn get(target: &str) -> String {
        let server = Server::start(shell::root().join("crates/web/page"), 0).unwrap();
        let mut stream = TcpStream::connect(server.address.split('/').nth(2).unwrap()).unwrap();
        write!(stream, "GET {target} HTTP/1.0\r\n\r\n").unwrap();
        read_to_string(stream).unwrap()
    }

    #[test]
    fn the_root_leads_to_the_page_and_keeps_the_query() {
        for target in ["/?seed=1", "/gridcade?seed=1"] {
            assert!(get(target).contains("location: /gridcade/?seed=1\r\n"));
        }
        let page = get("/gridcade/?seed=1");
        assert!(page.contains("content-type: text/html") && page.contains("no-cache"));
    }

    #[test]
    fn nothing_outside_the_folder_is_served() {
        let outside = shell::root().join("Cargo.toml");
        for name in ["../Cargo.toml", outside.to_str().unwrap(), "missing"] {
            assert!(get(&format!("{PREFIX}{name}")).starts_with("HTTP/1.0 404"));
        }
    }
}
