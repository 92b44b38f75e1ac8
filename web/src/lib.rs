//! The playground. It is built into two wasm files: `page` draws, and `engine` runs programs and
//! lays graphs out in a worker. They share only the messages in [`protocol`].

pub mod api;
mod camera;
mod compare;
mod components;
pub mod document;
mod embed;
pub mod engine;
mod examples;
mod host;
mod positions;
pub mod protocol;
mod runner;
mod site;
mod state;
mod tutorial;

pub use components::{PaneProps, Playground, use_playground};
pub use embed::{EmbedOwner, mount_embed};
pub use host::{EditorHandle, Host};
pub use site::{Desk, Route, Site, SiteHost, SiteProps};
pub use tutorial::run_errand;
