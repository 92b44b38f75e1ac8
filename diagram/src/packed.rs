//! Serializes a long list as one run of bytes, for `#[serde(with)]`.
//!
//! A diagram travels from a worker to its page as JavaScript values. Making and reading an object for
//! each of tens of thousands of steps would take longer than the layout, much of it on the page's thread.
//! The bytes hold no field names, so the items may not skip or flatten fields.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use serde_bytes::ByteBuf;

pub fn serialize<T: Serialize, S: Serializer>(items: &[T], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(&postcard::to_allocvec(items).map_err(ser::Error::custom)?)
}

pub fn deserialize<'de, T: DeserializeOwned, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Vec<T>, D::Error> {
    postcard::from_bytes(&ByteBuf::deserialize(deserializer)?).map_err(de::Error::custom)
}
