//! The playground. It is built into three wasm files: `page` frames and draws, and `engine` or the smaller
//! `engine-raku` runs programs and sketches them in a worker. They share only the messages in [`protocol`].

pub mod api;
mod camera;
mod compare;
mod components;
mod connection;
pub mod document;
mod embed;
pub mod engine;
mod examples;
pub mod export;
mod fetch;
mod host;
mod knowledge;
mod positions;
pub mod protocol;
pub mod route;
mod runner;
mod shot;
mod site;
mod state;
mod tutorial;

pub use components::{PaneProps, Playground, use_playground};
pub use embed::{EmbedOwner, mount_embed};
pub use fetch::fetch_with;
pub use host::{EditorHandle, Host};
pub use site::{Site, SiteHost, SiteProps};
pub use tutorial::run_lesson_job;
