//! Keeps other sites, and other users of the machine, from what the server was given.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header, uri::Authority};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

/// Any other name that leads here was pointed here by someone else's DNS.
const LOOPBACK: [&str; 3] = ["127.0.0.1", "localhost", "[::1]"];
const KEY_HEADER: &str = "lanner-key";

const PRECAUTIONS: [(&str, &str); 4] = [
    ("content-security-policy", "default-src 'self'; base-uri 'none'; frame-ancestors 'none'"),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    // The next run may serve another match on the same port.
    ("cache-control", "no-store"),
];

/// A secret that only the printed address carries.
pub fn draw_key() -> std::io::Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(std::io::Error::other)?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}

pub async fn admit(State(key): State<Arc<str>>, request: Request, next: Next) -> Response {
    let mut response = match objection(request.headers(), request.method().is_safe(), &key) {
        Some(objection) => (StatusCode::FORBIDDEN, objection).into_response(),
        None => next.run(request).await,
    };
    for (name, value) in PRECAUTIONS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

fn objection(headers: &HeaderMap, only_reads: bool, key: &str) -> Option<&'static str> {
    let text = |name: &str| headers.get(name).and_then(|value| value.to_str().ok());
    let host = text(header::HOST.as_str()).unwrap_or_default();
    // The port is not checked, so that `ssh -L` can forward another.
    let is_loopback =
        |host: Authority| LOOPBACK.iter().any(|name| host.host().eq_ignore_ascii_case(name));
    if !host.parse().is_ok_and(is_loopback) {
        Some("This server answers only as 127.0.0.1 or localhost.")
    } else if only_reads {
        None
    } else if text(header::ORIGIN.as_str()) != Some(&format!("http://{host}")) {
        Some("Only this server's own page may change anything.")
    } else if text(KEY_HEADER) != Some(key) {
        Some("Open the whole address that lanner printed, with its #key.")
    } else {
        None
    }
}
