//! The browser page and its server, and pictures of single moments.
//!
//! A [`Reel`] holds a match's frames, a [`Screening`] shares one with its recordings, and a
//! [`Server`] serves that, or an [`Editor`] of formations. The page's own files are in `web/page`.

mod editor;
mod guard;
pub mod live;
mod marks;
mod minds;
pub mod picture;
mod raster;
mod reel;
mod screening;
mod server;
mod still;
mod thought;
mod turf;

use std::path::PathBuf;

pub use editor::Editor;
pub use raster::png;
pub use reel::Reel;
pub use screening::{Screening, Source};
pub use server::Server;
pub use still::{Figure, Still};
pub use thought::Thought;

use crate::model::formation;
use crate::net::client::ClientError;
use crate::protocol::log::LogError;
use crate::{recording, store};

/// Why something cannot be shown or saved.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot listen on port {port}: {cause}")]
    Port { port: u16, cause: std::io::Error },
    #[error("the viewer holds at most {} frames", reel::MAX_FRAMES)]
    TooLong,
    #[error("the log has no cycle {cycle}; it ends at {last}")]
    NoCycle { cycle: recording::Stamp, last: u32 },
    #[error("the server fell silent at cycle {0}")]
    Silence(u32),
    #[error("{} has changed since the page read it; reload the page", .0.display())]
    Changed(PathBuf),
    #[error("{}: {cause}", path.display())]
    Misfit { path: PathBuf, cause: String },
    #[error("no such thing is served here")]
    Unknown,
    #[error("cannot draw the picture: {0}")]
    Raster(String),
    #[error("the replay failed: {0}")]
    Replay(#[from] tokio::task::JoinError),
    #[error(transparent)]
    Log(#[from] LogError),
    #[error(transparent)]
    Recording(#[from] recording::Error),
    #[error(transparent)]
    Monitor(#[from] ClientError),
    #[error(transparent)]
    File(#[from] store::Error),
    #[error(transparent)]
    Formation(#[from] formation::Error),
    #[error(transparent)]
    Samples(#[from] formation::Flaw),
}
