//! The page's files and its requests, on loopback. No address leads to the file system.

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use axum::extract::{DefaultBodyLimit, Path, Query, State};
use axum::http::{StatusCode, header::CONTENT_TYPE};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use serde::Deserialize;

use super::editor::{Revision, Trial};
use super::{Editor, Error, Screening, guard, picture};
use crate::game::{PlayerId, TEAM_SIZE};
use crate::net::block_on;

/// 1.5 MB, so that the page has something to draw at once.
const FRAMES_PER_BATCH: usize = 2048;
/// The least wait for news, in which a fast match gathers a few frames.
const GATHER: Duration = Duration::from_millis(40);
/// Twice what the largest formation takes.
const BODY_LIMIT: usize = 1 << 20;

macro_rules! page {
    ($name:literal) => {
        include_str!(concat!("../../web/page/", $name))
    };
}

macro_rules! files {
    ($($kind:literal: $($name:literal)*,)*) => { &[$($(($name, $kind, page!($name)),)*)*] };
}

/// Name, type and contents.
const FILES: &[(&str, &str, &str)] = files! {
    "text/javascript": "api.js" "camera.js" "dom.js" "draft.js" "figures.js" "formation.js"
        "link.js" "match.js" "mind.js" "playback.js" "reel.js" "stage.js" "timeline.js",
    "text/css": "layout.css" "match.css" "stage.css" "thinking.css",
    "image/svg+xml": "icon.svg",
};

/// A port on loopback, which is served from a thread of its own until the process ends.
pub struct Server(TcpListener);

impl Server {
    /// Port 0 takes any that is free.
    pub fn bind(port: u16) -> Result<Self, Error> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        listener.map(Self).map_err(|cause| Error::Port { port, cause })
    }

    /// Serves the match page, and returns its address.
    pub fn show(self, screening: Arc<Screening>) -> io::Result<String> {
        let routes = Router::new()
            .route("/", get(Html(page!("match.html"))))
            .route("/api/match", get(summary))
            .route("/api/frames", get(frames))
            .route("/api/thought", get(thought));
        self.serve(routes.with_state(screening), &guard::draw_key()?)
    }

    /// Serves the formation page, and returns its address, which holds the key to saving.
    pub fn edit(self, editor: Editor) -> io::Result<String> {
        let routes = Router::new()
            .route("/", get(Html(page!("formation.html"))))
            .route("/api/formations", get(formations))
            .route("/api/formations/{index}", get(read_formation).put(save_formation))
            .route("/api/positions", post(positions));
        let key = guard::draw_key()?;
        Ok(format!("{}#key={key}", self.serve(routes.with_state(Arc::new(editor)), &key)?))
    }

    fn serve(self, routes: Router, key: &str) -> io::Result<String> {
        let routes = routes
            .route("/stage.svg", get(([(CONTENT_TYPE, "image/svg+xml")], picture::stage())))
            .route("/{name}", get(file))
            .layer(DefaultBodyLimit::max(BODY_LIMIT))
            .layer(middleware::from_fn_with_state(Arc::from(key), guard::admit));
        let address = format!("http://{}/", self.0.local_addr()?);
        self.0.set_nonblocking(true)?;
        std::thread::spawn(move || {
            let served = block_on(async {
                axum::serve(tokio::net::TcpListener::from_std(self.0)?, routes).await
            });
            if let Err(cause) = served.flatten() {
                tracing::error!("the page is no longer served: {cause}");
            }
        });
        Ok(address)
    }
}

type Answer = Result<Response, Error>;

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        let status = match self {
            Self::Unknown => StatusCode::NOT_FOUND,
            Self::Changed(_) => StatusCode::CONFLICT,
            _ => StatusCode::UNPROCESSABLE_ENTITY,
        };
        (status, self.to_string()).into_response()
    }
}

fn json(value: impl serde::Serialize) -> Answer {
    Ok(Json(value).into_response())
}

async fn file(Path(name): Path<String>) -> Answer {
    let &(_, kind, text) = FILES.iter().find(|file| file.0 == name).ok_or(Error::Unknown)?;
    Ok(([(CONTENT_TYPE, kind)], text).into_response())
}

#[derive(Deserialize)]
struct Onward {
    from: usize,
}

/// Answers once the reel has reached the revision asked for.
async fn summary(State(screening): State<Arc<Screening>>, Query(asked): Query<Onward>) -> Answer {
    if asked.from > 0 {
        tokio::time::sleep(GATHER).await;
    }
    screening.reach_revision(asked.from).await;
    json(screening.summary())
}

async fn frames(State(screening): State<Arc<Screening>>, Query(asked): Query<Onward>) -> Vec<u8> {
    let mut bytes = Vec::new();
    let reel = screening.reel();
    let batch = reel.stills.iter().skip(asked.from).take(FRAMES_PER_BATCH);
    batch.for_each(|still| still.pack(&mut bytes));
    bytes
}

#[derive(Deserialize)]
struct Whose {
    player: usize,
    frame: usize,
}

async fn thought(State(screening): State<Arc<Screening>>, Query(asked): Query<Whose>) -> Answer {
    if asked.player >= 2 * TEAM_SIZE {
        return Err(Error::Unknown);
    }
    // The first look at a late cycle replays all that came before it.
    let replay = move || screening.thought(PlayerId::from_index(asked.player), asked.frame);
    json(tokio::task::spawn_blocking(replay).await??)
}

async fn formations(State(editor): State<Arc<Editor>>) -> Answer {
    json(editor.names())
}

async fn read_formation(State(editor): State<Arc<Editor>>, Path(index): Path<usize>) -> Answer {
    json(editor.read(index)?)
}

async fn save_formation(
    State(editor): State<Arc<Editor>>,
    Path(index): Path<usize>,
    Json(revision): Json<Revision>,
) -> Answer {
    json(editor.save(index, &revision)?)
}

async fn positions(Json(trial): Json<Trial>) -> Answer {
    json(trial.positions()?)
}
