//! Share links: `#share=`, a version, a dot and a [`Document`] as JSON, which `js/site.ts` compresses.

use super::SiteHost;
use super::storage::{from_json, to_json};
use crate::document::Document;
use crate::route::{CUT_SHORT, SHARE_VERSION};
use quadrinity_core::Limits;

/// Browsers, and the programs that pass links on, cannot be trusted with more.
const LONGEST_PROJECT_LINK: usize = 64_000;
pub const PROJECT_TOO_LONG: &str = "this project is too large for one";

/// The end of the address that opens `document`.
pub async fn encode(host: &SiteHost, document: &Document) -> Result<String, &'static str> {
    let json = to_json(document);
    let is_project = !document.program.files.is_empty();
    let too_long = if is_project { PROJECT_TOO_LONG } else { "the program is too long" };
    if json.len() > most_bytes() {
        return Err(too_long);
    }
    let packed = host.pack(&json).await.ok().and_then(|packed| packed.as_string());
    if is_project && packed.as_ref().is_some_and(|packed| packed.len() > LONGEST_PROJECT_LINK) {
        return Err(too_long);
    }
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
