//! `lanner view`

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use serde_json::json;

use super::output::{check_free, print};
use crate::game::PlayerId;
use crate::net::monitor::Monitor;
use crate::net::{Interrupt, block_on};
use crate::protocol::log::GameLogReader;
use crate::recording::Stamp;
use crate::store;
use crate::viewer::picture::{self, Framing};
use crate::viewer::{Editor, Reel, Screening, Server, Source, live, png};

const EXAMPLES: &str = "\
Examples:
  lanner view match.rcg.gz --open
  lanner view match.rcg --recording recorded --frame 1234 --player l7
  lanner view match.rcg --frame 1234 --zoom 2 --out moment.png
  lanner view --connect 6000
  lanner view --formation my-formations";
const MAX_ZOOM: f64 = 40.0;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(group = clap::ArgGroup::new("what").args(["log", "connect", "formation"]).required(true))]
pub struct Arguments {
    /// A game log (.rcg) of any version, plain or gzipped
    log: Option<PathBuf>,
    /// Follow the match on this rcssserver or `lanner serve` [default: localhost:6000]
    #[arg(long, value_name = "[HOST:]PORT", num_args = 0..=1, default_missing_value = "6000", value_parser = address)]
    connect: Option<(String, u16)>,
    /// Edit a formation file, or those in a folder
    #[arg(long, value_name = "PATH")]
    formation: Option<PathBuf>,
    /// What --record saved in this match: a folder, or one player's file
    #[arg(long, value_name = "PATH", requires = "log")]
    recording: Option<PathBuf>,
    /// Open at this cycle, or with --out draw it. 120,3 is the third after the clock stopped at 120
    #[arg(long, value_name = "T", requires = "log")]
    frame: Option<Stamp>,
    /// Select this player, such as l7 or r11
    #[arg(long, value_parser = player, requires = "log")]
    player: Option<PlayerId>,
    /// Magnify the pitch around the selected player, or the ball
    #[arg(long, value_name = "FACTOR", value_parser = zoom, requires = "frame")]
    zoom: Option<f64>,
    /// Draw the frame in this .svg or .png file, and serve nothing
    #[arg(long, value_name = "FILE", requires = "frame", conflicts_with_all = ["port", "open"])]
    out: Option<PathBuf>,
    /// Replace the file of --out if there is one
    #[arg(long, requires = "out")]
    force: bool,
    /// Open the page in the default browser
    #[arg(long)]
    open: bool,
    /// Serve the page on this port of 127.0.0.1 [default: any that is free]
    #[arg(long)]
    port: Option<u16>,
    /// How long the server of --connect may take to start, or stay silent
    #[arg(long, value_name = "SECONDS", default_value_t = 120, value_parser = clap::value_parser!(u32).range(1..))]
    wait: u32,
    /// Print the address, or the picture's name, as one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let server = || Server::bind(arguments.port.unwrap_or(0));
    if let Some((host, port)) = &arguments.connect {
        return block_on(follow(&arguments, host, *port, server()?))?;
    }
    let url = if let Some(path) = &arguments.formation {
        server()?.edit(Editor::open(path)?)?
    } else {
        let screening = load(&arguments, arguments.log.as_ref().context("no log")?)?;
        let frame = arguments.frame.map(|cycle| screening.reel().find(cycle)).transpose()?;
        if let Some((path, frame)) = arguments.out.as_ref().zip(frame) {
            return draw(&arguments, &screening, frame, path);
        }
        server()?.show(Arc::new(screening))? + &link(&arguments)
    };
    block_on(async {
        let mut interrupt = Interrupt::catch()?;
        announce(&arguments, &url)?;
        interrupt.received().await;
        Ok(())
    })?
}

fn load(arguments: &Arguments, log: &Path) -> Result<Screening> {
    let reel = Reel::read(GameLogReader::open(log)?)?;
    reel.notice.iter().for_each(|notice| tracing::warn!("{notice}"));
    let title = log.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let screening = Screening::new(title, Source::Log, reel);
    if let Some(path) = &arguments.recording {
        screening.attach(path)?;
    }
    Ok(screening)
}

async fn follow(arguments: &Arguments, host: &str, port: u16, server: Server) -> Result<()> {
    eprintln!("Joining the server at {host}:{port}");
    let mut monitor = Monitor::join(host, port, Duration::from_secs(arguments.wait.into())).await?;
    let screening =
        Arc::new(Screening::new(format!("{host}:{port}"), Source::Server, Reel::default()));
    let mut interrupt = Interrupt::catch()?;
    announce(arguments, &server.show(screening.clone())?)?;
    let relay = async {
        let trouble = live::relay(&mut monitor, &screening).await.err();
        trouble.iter().for_each(|trouble| tracing::warn!("{trouble}"));
        screening.finish(trouble.iter().map(ToString::to_string).collect());
        // What was played stays on show.
        std::future::pending().await
    };
    tokio::select! {
        () = relay => {}
        () = interrupt.received() => {}
    }
    monitor.leave().await;
    Ok(())
}

fn draw(arguments: &Arguments, screening: &Screening, frame: usize, path: &Path) -> Result<()> {
    let thought = match (arguments.player, &arguments.recording) {
        (Some(player), Some(_)) => Some(
            screening
                .thought(player, frame)?
                .context("the recording has no decision of his at that cycle")?,
        ),
        (None, Some(_)) => bail!("--recording with --out needs --player"),
        (_, None) => None,
    };
    thought.iter().flat_map(|thought| &thought.warning).for_each(|text| tracing::warn!("{text}"));
    let reel = screening.reel();
    let zoom = arguments.zoom.unwrap_or(1.0);
    let framing = Framing { frame, selected: arguments.player, zoom };
    let svg = picture::moment(&reel, framing, thought.as_ref());
    let name = path.to_string_lossy();
    let bytes = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("svg") => svg.into_bytes(),
        Some("png") => png(&svg)?,
        _ => bail!("{name}: a picture's name ends in .svg or .png"),
    };
    // An empty file, as `mktemp` makes, holds nothing to lose.
    check_free(path, arguments.force || path.metadata().is_ok_and(|file| file.len() == 0))?;
    store::write(path, &bytes)?;
    let object = json!({ "picture": name, "cycle": reel.stills[frame].time });
    print(arguments.json, &object, name.into_owned())
}

/// The fragment that `web/page/link.js` reads.
fn link(arguments: &Arguments) -> String {
    let cycle = arguments.frame.map(|Stamp { time, stopped }| match stopped {
        0 => format!("cycle={time}"),
        _ => format!("cycle={time}&stopped={stopped}"),
    });
    let player = arguments.player.map(|id| format!("player={}", name(id)));
    let zoom = arguments.zoom.map(|zoom| format!("zoom={zoom}"));
    let fields: Vec<_> = [cycle, player, zoom].into_iter().flatten().collect();
    if fields.is_empty() { String::new() } else { format!("#{}", fields.join("&")) }
}

fn announce(arguments: &Arguments, url: &str) -> Result<()> {
    eprintln!("Open this address in a browser. Ctrl-C stops the server.");
    print(arguments.json, &json!({ "url": url }), url.to_owned())?;
    if arguments.open
        && let Err(cause) = open::that_detached(url)
    {
        tracing::warn!("cannot start a browser: {cause}");
    }
    Ok(())
}

fn name(id: PlayerId) -> String {
    format!("{}{}", id.side.letter(), id.number)
}

fn player(text: &str) -> Result<PlayerId> {
    let found = PlayerId::all().find(|&id| name(id).eq_ignore_ascii_case(text.trim()));
    found.context("expected l1 to l11, or r1 to r11")
}

fn zoom(text: &str) -> Result<f64> {
    let zoom = text.trim().parse().ok().filter(|zoom| (1.0..=MAX_ZOOM).contains(zoom));
    zoom.with_context(|| format!("expected a number from 1 to {MAX_ZOOM}"))
}

fn address(text: &str) -> Result<(String, u16)> {
    let (host, port) = text.rsplit_once(':').unwrap_or(("localhost", text));
    let port = port.parse().ok().context("expected PORT or HOST:PORT")?;
    Ok((host.trim_matches(['[', ']']).to_owned(), port))
}
