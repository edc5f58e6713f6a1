//! Prints a formation file, in any of the league's formats, as JSON.
//!
//! `cargo run --release --example formation -- old.conf > new.conf`

use anyhow::Context;
use lanner::model::Formation;

fn main() -> anyhow::Result<()> {
    let path = std::env::args_os().nth(1).context("name a formation file")?;
    print!("{}", Formation::load(path.as_ref())?.to_json());
    Ok(())
}
