//! `lanner view`, as far as it needs no browser. The page's own tests are in `web/tests`.

mod live;
mod minds;
mod picture;
mod server;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use resvg::tiny_skia::{Pixmap, PremultipliedColorU8};
use serde_json::Value;

const NAME: &str = "</text><script>&";

fn lanner(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lanner"));
    command.current_dir(folder).args(arguments);
    command
}

/// A folder with `game.rcg`: cycles 1 to 20 but for 10, with the ball at x = cycle, and left 7.
fn folder_with_log() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let seven = "((l 7) 0 0x1 -20 10 0 0 0 0 (v h 120) (s 8000 1 1 1000))";
    let shows = (1..=20).filter(|&cycle| cycle != 10);
    let shows: String =
        shows.map(|cycle| format!("(show {cycle} ((b) {cycle} 0 1 0) {seven})\n")).collect();
    let log = format!("ULG6\n(playmode 1 play_on)\n(team 1 {NAME}\u{1} Visitors 0 0)\n{shows}");
    std::fs::write(folder.path().join("game.rcg"), log).unwrap();
    folder
}

/// The pixels within `reach` of the middle of a picture's pitch, which is under its caption.
fn around_centre(pixels: &Pixmap, reach: u32) -> Vec<PremultipliedColorU8> {
    let [columns, rows] = [805, 623].map(|centre| centre - reach..centre + reach);
    columns.flat_map(|x| rows.clone().map(move |y| pixels.pixel(x, y).unwrap())).collect()
}

/// A process that ends with the test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// A `lanner` that serves a page.
struct Site {
    process: Running,
    host: String,
    fragment: String,
}

impl Site {
    fn open(mut command: Command) -> Self {
        let (output, input) = std::io::pipe().unwrap();
        command.stdin(Stdio::null()).stderr(input.try_clone().unwrap()).stdout(input);
        let process = Running(command.spawn().unwrap());
        drop(command);
        let mut lines = BufReader::new(output).lines().map(Result::unwrap);
        let url = lines.find(|line| line.starts_with("http://")).expect("an address");
        std::thread::spawn(move || lines.for_each(|line| eprintln!("{line}")));
        let (host, fragment) = url["http://".len()..].split_once('/').unwrap();
        Self { process, host: host.into(), fragment: fragment.into() }
    }

    /// The status and the body.
    fn ask(&self, request: &str, headers: &[String], body: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        let (headers, length) = (headers.join("\r\n"), body.len());
        let head = format!("Content-Type: application/json\r\nContent-Length: {length}");
        let request = format!("{request} HTTP/1.0\r\n{headers}\r\n{head}\r\n\r\n{body}");
        stream.write_all(request.as_bytes()).unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        (answer[9..12].parse().unwrap(), answer.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    fn get(&self, path: &str) -> (u16, String) {
        self.ask(&format!("GET {path}"), &[format!("Host: {}", self.host)], "")
    }

    fn json(&self, path: &str) -> Value {
        let (status, body) = self.get(path);
        assert_eq!(status, 200, "{body}");
        serde_json::from_str(&body).unwrap()
    }

    /// The match's summary, once its last frame has come.
    fn final_summary(&self) -> Value {
        let mut summary = self.json("/api/match?from=0");
        while summary["complete"] == false {
            let next = summary["revision"].as_u64().unwrap() + 1;
            summary = self.json(&format!("/api/match?from={next}"));
        }
        summary
    }
}
