//! Copies the serialized types out of the other crates' source, and has them derive `TS`. That spares
//! the core a feature which needs std, and a second build with it.

use quote::ToTokens;
use std::error::Error;
use std::path::Path;
use std::{env, fs};
use syn::{Attribute, Item, parse_quote};

/// Files, and folders of them, from the top of the checkout.
const SOURCES: &[&str] = &[
    "core/session/src/options.rs",
    "core/session/src/outcome.rs",
    "core/trace/src",
    "diagram/src/compare/table.rs",
    "diagram/src/explain/explanation.rs",
    "diagram/src/vocabulary/view.rs",
    "web/src/api/results.rs",
];

fn main() -> Result<(), Box<dyn Error>> {
    let checkout = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("../..");
    let mut pending: Vec<_> = SOURCES.iter().map(|source| checkout.join(source)).collect();
    let mut copies = String::new();
    while let Some(path) = pending.pop() {
        println!("cargo::rerun-if-changed={}", path.display());
        if path.is_dir() {
            for entry in fs::read_dir(path)? {
                pending.push(entry?.path());
            }
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            copies.extend(syn::parse_file(&fs::read_to_string(path)?)?.items.into_iter().filter_map(copy));
        }
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("copies.rs"), copies)?)
}

fn copy(mut item: Item) -> Option<String> {
    let attributes = match &mut item {
        Item::Struct(item) => &mut item.attrs,
        Item::Enum(item) => {
            let variants = std::mem::take(&mut item.variants).into_iter();
            item.variants = variants.filter(|variant| !variant.attrs.iter().any(is_hidden)).collect();
            // The copy derives no `Default`.
            item.variants.iter_mut().for_each(|it| it.attrs.retain(|mark| !mark.path().is_ident("default")));
            &mut item.attrs
        }
        _ => return None,
    };
    let derive = attributes.iter_mut().find(|attribute| derives_serialize(attribute))?;
    *derive = parse_quote!(#[derive(serde::Serialize, ts_rs::TS)]);
    Some(item.to_token_stream().to_string() + "\n")
}

fn is_hidden(attribute: &Attribute) -> bool {
    attribute
        .meta
        .require_list()
        .is_ok_and(|list| list.path.is_ident("doc") && list.tokens.to_string() == "hidden")
}

fn derives_serialize(attribute: &Attribute) -> bool {
    attribute.path().is_ident("derive") && attribute.to_token_stream().to_string().contains("Serialize")
}
