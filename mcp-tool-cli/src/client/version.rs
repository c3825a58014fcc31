//! Choosing a revision of the protocol.
//!
//! A server may list less to an older client, so an older revision is used only where the
//! specification says that the server has no newer one.

use anyhow::{Result, bail};
use serde_json::Value;

use super::message::{
    HEADER_MISMATCH, INTERNAL_ERROR, LEGACY, METHOD_NOT_FOUND, MISSING_CAPABILITY, MODERN, Refusal,
    UNSUPPORTED_VERSION,
};
use crate::text::brief;

/// The latest of the server's `supported` revisions that this client speaks too.
pub fn in_common(supported: &Value) -> Result<&'static str> {
    let offered = supported.as_array().map_or(std::slice::from_ref(supported), Vec::as_slice);
    let mut known = [MODERN].into_iter().chain(LEGACY);
    match known.find(|version| offered.iter().any(|it| it == version)) {
        Some(version) => Ok(version),
        None => bail!(
            "the server speaks no revision that this command knows, only {}",
            brief(supported)
        ),
    }
}

/// The revision to try once a stdio server has refused `server/discover`.
pub fn after_stdio_refusal(refusal: Refusal) -> Result<&'static str> {
    match refusal.code() {
        Some(UNSUPPORTED_VERSION) => match in_common(&refusal.error["data"]["supported"]) {
            Ok(MODERN) => Err(refusal.into()),
            Ok(version) => {
                crate::outcome::note(&format!(
                    "the server refuses MCP {MODERN}, and offers {version}"
                ));
                Ok(version)
            }
            Err(error) => Err(error.context(refusal.message)),
        },
        Some(HEADER_MISMATCH | MISSING_CAPABILITY) => Err(refusal.into()),
        _ => Ok(LEGACY[0]),
    }
}

/// The revision to try once an HTTP server has refused the first request.
pub fn after_http_refusal(refusal: Refusal) -> Result<&'static str> {
    let is_modern = refusal.status == Some(404) && refusal.code() == Some(METHOD_NOT_FOUND);
    let is_failure = refusal.status.map_or(refusal.code() == Some(INTERNAL_ERROR), |it| it >= 500);
    if is_modern || is_failure || refusal.is_circumstantial() {
        return Err(refusal.into());
    }
    after_stdio_refusal(refusal)
}
