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

/// It plays a short match with nobody, on any free ports.
const LONE_SERVER: &str = "serve --json --seed=1 --lobby-wait=0 server::port=0 server::coach_port=0 \
    server::olcoach_port=0 server::auto_mode=true server::synch_mode=true server::connect_wait=1 \
    server::kick_off_wait=1 server::game_over_wait=1 server::half_time=1 server::nr_extra_halfs=0 \
    server::penalty_shoot_outs=false";

#[derive(Clone, Copy, PartialEq)]
enum Mishap {
    FullDisk,
    Kill,
}

impl Scratch {
    /// A program that meets the mishap when any file passes so many bytes.
    fn cramped(&self, mishap: Mishap, bytes: u64, program: impl AsRef<Path>) -> Command {
        let trap = if mishap == Mishap::FullDisk { "trap '' XFSZ" } else { "ulimit -c 0" };
        let mut command = self.program("sh");
        command.args(["-c", &format!(r#"{trap}; exec prlimit --fsize={bytes} "$0" "$@""#)]);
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
        meets(mishap, scratch.cramped(mishap, 500, LANNER).args(longer), "series/series.json");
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
        let mut command = scratch.cramped(mishap, 100_000, LANNER);
        meets(mishap, command.arg("match").args(SHORT).args(arguments), "logs/match-1-2.rcg");
    }
    let stats = succeeds(scratch.program(LANNER).args(["stats", "--json", "logs/match-1-2.rcg"]));
    assert_eq!(stats["finished"], false);
    let after = scratch.contents("logs");
    assert!(before.iter().all(|(path, bytes)| after[path] == *bytes));
}

#[test]
fn a_disk_with_no_room_for_a_cycle_is_left_with_no_log_and_no_recording() {
    let scratch = Scratch::new();
    for (bytes, arguments, file) in [
        (0, "match --seed=1", "logs/match-1.rcg"),
        (9000, "match --seed=1 --record=logs", "logs/match-1.rcg"),
        (0, "drill attack --episodes=1 --out=logs", ".rcg"),
        (0, &format!("{LONE_SERVER} server::game_log_dir=logs"), "logs/incomplete.rcg"),
    ] {
        let mut command = scratch.cramped(Mishap::FullDisk, bytes, LANNER);
        meets(Mishap::FullDisk, command.args(arguments.split(' ')), file);
        assert_eq!(
            Vec::from_iter(scratch.contents("logs").into_keys()),
            [""; 0].map(PathBuf::from)
        );
    }
}

#[test]
fn a_gzipped_log_that_lacks_its_last_byte_is_an_error_and_is_not_named_as_a_result() {
    let scratch = Scratch::new();
    let line = format!("{LONE_SERVER} server::game_logging=false server::text_log_compression=1");
    let whole = succeeds(scratch.program(LANNER).args(line.split(' ')));
    let whole = scratch.path(whole["logs"][0].as_str().unwrap());
    let size = whole.metadata().unwrap().len();
    fs::remove_file(whole).unwrap();
    let mut command = scratch.cramped(Mishap::FullDisk, size - 1, LANNER);
    meets(Mishap::FullDisk, command.args(line.split(' ')), "incomplete.rcl.gz");
    assert!(scratch.contents("").into_keys().eq([scratch.path("incomplete.rcl.gz")]));
}

#[test]
fn a_full_disk_is_not_blamed_on_the_teams_or_their_server() {
    let scratch = Scratch::new();
    let mut command = scratch.cramped(Mishap::FullDisk, 20_000, LANNER);
    command.args(["match", "--server=serve", "--seed=1"]).args(SHORT);
    meets(Mishap::FullDisk, &mut command, "logs/match-1");
    let game_log = scratch.path("logs/match-1/match.rcg");
    assert!(!game_log.exists() || lanner::protocol::log::Log::open(game_log).is_ok());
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
            let mut command = scratch.cramped(mishap, 500, std::env::current_exe().unwrap());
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
    scratch.shell(r#"cp "$LANNER" lanner"#, &[]);
    fs::set_permissions(&scratch.0, fs::Permissions::from_mode(0o555)).unwrap();
    let silent = std::net::UdpSocket::bind("127.0.0.1:0").unwrap();
    let team = format!("team -p {} --record=recordings", silent.local_addr().unwrap().port());
    for (line, file) in [
        ("match", "logs"),
        ("match --games=2 --out=series", "series"),
        (LONE_SERVER, "././"),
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
