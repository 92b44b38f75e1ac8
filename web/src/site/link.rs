//! Share links: `#share=`, a version, a dot and a [`Document`] as JSON, which `js/site.ts` compresses.

use super::SiteHost;
use super::storage::{from_json, to_json};
use crate::document::Document;
use crate::route::{CUT_SHORT, SHARE_VERSION};
use quadrinity_core::Limits;

/// The end of the address that opens `document`.
pub async fn encode(host: &SiteHost, document: &Document) -> Result<String, &'static str> {
    let json = to_json(document);
    if json.len() > most_bytes() {
        return Err("the program is too long");
    }
    let packed = host.pack(&json).await.ok().and_then(|packed| packed.as_string());
    Ok(format!("#share={SHARE_VERSION}.{}", packed.ok_or("this browser cannot compress it")?))
}

pub async fn decode(host: &SiteHost, packed: &str) -> Result<Document, &'static str> {
    let json = host.unpack(packed, most_bytes()).await.map_err(|_| CUT_SHORT)?;
    let json = json.as_string().ok_or("its program is too long")?;
    from_json(&json).ok_or("it holds something that this version of Quadrinity does not know")
}

/// A short link can unpack to gigabytes. This fits the longest program, were each byte escaped.
fn most_bytes() -> usize {
    2 * Limits::default().source_bytes
}
