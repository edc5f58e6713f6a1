//! `lanner match`, run as a user would.

#[cfg(target_os = "linux")]
mod disk;
mod local;
#[cfg(static_binaries)]
mod package;
#[cfg(target_os = "linux")]
mod real_time;
mod series;
#[cfg(target_os = "linux")]
mod servers;
mod soak;

use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

const LANNER: &str = env!("CARGO_BIN_EXE_lanner");
/// Sixty cycles, and little waiting.
const SHORT: [&str; 3] = ["--budget=fast", "server::half_time=3", "server::kick_off_wait=10"];

/// A folder to run in.
struct Scratch(tempfile::TempDir);

impl Scratch {
    fn new() -> Self {
        // Every path that reaches a shell is put to the test.
        Self(tempfile::Builder::new().prefix("it's a $test ").tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// A program that runs here. It and all that it starts carry this folder's name.
    fn program(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command.current_dir(&self.0).env("SCRATCH", self.0.path()).env("LANNER", LANNER);
        command
    }

    /// Programs are written by this: a file that the tests have open while they fork cannot be run.
    #[cfg(target_os = "linux")]
    fn shell(&self, script: &str, arguments: &[&str]) {
        let mut shell = self.program("sh");
        assert!(shell.args(["-ec", script, "sh"]).args(arguments).status().unwrap().success());
    }

    /// `lanner match --json` with these arguments alone.
    fn bare(&self, arguments: &[&str]) -> Command {
        let mut command = self.program(LANNER);
        command.args(["match", "--json"]).args(arguments);
        command
    }

    fn short(&self, arguments: &[&str]) -> Command {
        self.bare(&[&SHORT, arguments].concat())
    }

    fn play(&self, arguments: &[&str]) -> Value {
        succeeds(&mut self.short(arguments))
    }
}

fn errors(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

fn report(output: &Output) -> Value {
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{}", errors(output)))
}

fn succeeds(command: &mut Command) -> Value {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", errors(&output));
    report(&output)
}

#[track_caller]
fn is_refused(command: &mut Command, complaint: &str) {
    let output = command.output().unwrap();
    assert!(!output.status.success() && errors(&output).contains(complaint), "{}", errors(&output));
}

/// Without the CPU times and the memory, which alone may differ from run to run.
fn play_only(mut report: Value) -> Value {
    match &mut report {
        Value::Object(fields) => {
            fields.retain(|key, _| {
                !key.ends_with("usage") && !key.ends_with("_cost") && key != "log"
            });
            fields.values_mut().for_each(|value| *value = play_only(value.take()));
        }
        Value::Array(items) => items.iter_mut().for_each(|item| *item = play_only(item.take())),
        _ => {}
    }
    report
}

fn wait_for(condition: impl Fn() -> bool) {
    for _ in 0..12_000 {
        if condition() {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    panic!("it never happened");
}

fn send(signal: rustix::process::Signal, child: &std::process::Child) {
    rustix::process::kill_process(rustix::process::Pid::from_child(child), signal).unwrap();
}
