//! A full disk, a kill in the middle of a write, and a read-only folder.
//!
//! A limit on the size of files stands for the first two: a write past it fails if the process
//! ignores SIGXFSZ, and otherwise kills him with the file half written.

use super::*;
use lanner::store;
use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};

#[derive(Clone, Copy, PartialEq)]
enum Mishap {
    FullDisk,
    Kill,
}

impl Scratch {
    /// A program that meets the mishap when any file passes so many blocks of 512 bytes.
    fn cramped(&self, mishap: Mishap, blocks: u32, program: impl AsRef<Path>) -> Command {
        let trap = if mishap == Mishap::FullDisk { "trap '' XFSZ" } else { "ulimit -c 0" };
        let mut command = self.program("sh");
        command.args(["-c", &format!(r#"{trap}; ulimit -f {blocks}; exec "$0" "$@""#)]);
        command.arg(program.as_ref());
        command
    }

    /// Every file that a reader would find, with its bytes.
    fn contents(&self, folder: &str) -> BTreeMap<PathBuf, Vec<u8>> {
        let paths = store::list(&self.path(folder)).unwrap().into_iter();
        paths.filter_map(|path| Some((path.clone(), fs::read(path).ok()?))).collect()
    }
}

#[track_caller]
fn meets(mishap: Mishap, command: &mut Command, file: &str) {
    match mishap {
        Mishap::FullDisk => is_refused(command, &format!("{file}: File too large")),
        Mishap::Kill => assert!(command.output().unwrap().status.signal().is_some()),
    }
}

#[test]
fn a_series_keeps_its_results_and_goes_on_afterwards() {
    let scratch = Scratch::new();
    scratch.play(&["--games=1", "--out=series"]);
    let contents = || ["series", "series/results"].map(|folder| scratch.contents(folder));
    let before = contents();
    for mishap in [Mishap::FullDisk, Mishap::Kill] {
        let longer = ["match", "--resume=series", "--games=2"];
        meets(mishap, scratch.cramped(mishap, 1, LANNER).args(longer), "series/series.json");
        assert!(contents() == before);
    }
    assert_eq!(succeeds(&mut scratch.bare(&["--resume=series", "--games=2"]))["games"], 2);
}

#[test]
fn a_log_or_a_recording_that_cannot_be_finished_is_an_error_and_harms_no_other() {
    let scratch = Scratch::new();
    let arguments = ["--seed=1", "--record=logs"];
    scratch.play(&arguments);
    let before = scratch.contents("logs");
    for mishap in [Mishap::FullDisk, Mishap::Kill] {
        let mut command = scratch.cramped(mishap, 20, LANNER);
        meets(mishap, command.arg("match").args(SHORT).args(arguments), "logs/match-1-2.rcg");
    }
    let after = scratch.contents("logs");
    assert!(before.iter().all(|(path, bytes)| after[path] == *bytes));
}

#[test]
fn a_full_disk_is_not_blamed_on_the_teams_or_their_server() {
    let scratch = Scratch::new();
    let mut command = scratch.cramped(Mishap::FullDisk, 40, LANNER);
    command.args(["match", "--server=serve", "--seed=1"]).args(SHORT);
    meets(Mishap::FullDisk, &mut command, "logs/match-1");
}

/// Models, formations, parameters and reports are all written by one of these two.
#[test]
fn a_file_is_replaced_or_added_whole_or_not_at_all() {
    const TEST: &str = "disk::a_file_is_replaced_or_added_whole_or_not_at_all";
    if let Ok(way) = std::env::var("WRITE") {
        let (path, bytes) = (Path::new("models.json"), [b'x'; 2000]);
        let written = match way.as_str() {
            "over" => store::write(path, &bytes),
            _ => store::write_unused(path, &bytes).map(drop),
        };
        panic!("{}", written.unwrap_err());
    }
    let scratch = Scratch::new();
    fs::write(scratch.path("models.json"), "earlier").unwrap();
    let before = scratch.contents("");
    for mishap in [Mishap::FullDisk, Mishap::Kill] {
        for way in ["over", "beside"] {
            let mut command = scratch.cramped(mishap, 1, std::env::current_exe().unwrap());
            command.args(["--exact", TEST, "--nocapture"]).env("WRITE", way);
            meets(mishap, &mut command, "models.json");
            assert_eq!(scratch.contents(""), before);
        }
    }
}

#[test]
fn a_read_only_folder_is_named() {
    const NOBODY: u32 = 65534;
    let scratch = Scratch::new();
    // Root may write anywhere, and another user may not be able to reach the build.
    assert!(scratch.program("cp").args([LANNER, "lanner"]).status().unwrap().success());
    fs::set_permissions(&scratch.0, fs::Permissions::from_mode(0o555)).unwrap();
    let silent = std::net::UdpSocket::bind("127.0.0.1:0").unwrap();
    let team = format!("team -p {} --record=recordings", silent.local_addr().unwrap().port());
    for (line, file) in [
        ("match", "logs"),
        ("match --games=2 --out=series", "series"),
        ("serve server::port=0 server::coach_port=0 server::olcoach_port=0", "././"),
        (&team, "recordings"),
    ] {
        let mut command = scratch.program(scratch.path("lanner"));
        if rustix::process::geteuid().is_root() {
            command.uid(NOBODY);
        }
        is_refused(command.args(line.split(' ')), &format!("{file}: Permission denied"));
    }
    fs::set_permissions(&scratch.0, fs::Permissions::from_mode(0o755)).unwrap();
}
