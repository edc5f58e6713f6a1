//! A process group that can be measured and stopped as one, and that cannot outlive this process.

use crate::arena::{Error, Usage};
use crate::net::spawn_keeper;
use crate::store::{self, At};
use rustix::process::{self, Pid, Signal, WaitOptions};
use std::collections::HashSet;
use std::fs::{self, File};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{ChildStdin, Command, Stdio};
use std::time::{Duration, Instant};

/// Between TERM and KILL.
const GRACE: Duration = Duration::from_secs(2);

/// Dropping it stops every process in it.
pub struct Group {
    id: Pid,
    /// Taken when the group is stopped.
    lifeline: Option<ChildStdin>,
    output: PathBuf,
    usage: Usage,
    /// Processes seen outside it. A large machine has thousands, too many to read again and again.
    strangers: HashSet<i32>,
}

impl Group {
    /// What its processes print goes to the file `output`.
    pub fn new(output: &Path) -> Result<Self, Error> {
        // Scripts such as helios-base's return at once. Their orphans must fall to us, to be
        // reaped only after their CPU time has been read.
        #[cfg(target_os = "linux")]
        process::set_child_subreaper(Some(process::getpid()))
            .map_err(|cause| Error::Setup(format!("cannot adopt the teams' processes: {cause}")))?;
        File::create(output).at(output)?;
        let keeper = spawn_keeper().at("sh")?;
        let id = Pid::from_child(&keeper);
        Ok(Self {
            id,
            lifeline: keeper.stdin,
            output: output.into(),
            usage: Usage::default(),
            strangers: HashSet::new(),
        })
    }

    /// Runs the command as part of the group.
    pub fn spawn(&self, command: &mut Command) -> Result<(), Error> {
        command.process_group(self.id.as_raw_pid()).stdin(Stdio::null());
        let spawned = command.stdout(self.append()?).stderr(self.append()?).spawn();
        Ok(spawned.map(drop).at(command.get_program())?)
    }

    pub fn output(&self) -> &Path {
        &self.output
    }

    /// Whether any process still runs. Each call is also a sample of the memory in use.
    pub fn is_running(&mut self) -> Result<bool, Error> {
        let members = self.members()?;
        let ticks: u64 = members.iter().map(|member| member.ticks).sum();
        let pages: u64 = members.iter().map(|member| member.pages).sum();
        let seconds = ticks as f64 / rustix::param::clock_ticks_per_second() as f64;
        let megabytes = pages as f64 * rustix::param::page_size() as f64 / 1e6;
        self.usage.cpu_seconds = self.usage.cpu_seconds.max(seconds);
        self.usage.memory_mb = Some(self.usage.memory_mb.unwrap_or(0.0).max(megabytes));
        Ok(members.iter().any(|member| member.alive))
    }

    /// Returns once every process is gone, with what they used.
    pub fn stop(&mut self) -> Usage {
        if let Some(_lifeline) = self.lifeline.take() {
            self.signal(Signal::TERM);
            self.signal(Signal::CONT);
            let start = Instant::now();
            while self.is_running().unwrap_or(false) && start.elapsed() < GRACE {
                std::thread::sleep(Duration::from_millis(10));
            }
            self.signal(Signal::KILL);
            while process::waitpgid(self.id, WaitOptions::empty()).is_ok() {}
        }
        self.usage
    }

    fn members(&mut self) -> Result<Vec<Process>, Error> {
        let known = std::mem::take(&mut self.strangers);
        let mut members = Vec::new();
        for entry in Path::new("/proc").read_dir().at("/proc")?.flatten() {
            let Ok(pid) = entry.file_name().to_string_lossy().parse() else { continue };
            let is_new = !known.contains(&pid) && pid != self.id.as_raw_pid();
            match is_new.then(|| Process::read(pid)).flatten() {
                Some(process) if process.group == self.id.as_raw_pid() => members.push(process),
                _ => _ = self.strangers.insert(pid),
            }
        }
        Ok(members)
    }

    fn signal(&self, signal: Signal) {
        // The keeper is unreaped, so the id is still ours; an error means that all are dead.
        let _ = process::kill_process_group(self.id, signal);
    }

    fn append(&self) -> Result<File, store::Error> {
        File::options().append(true).open(&self.output).at(&self.output)
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.stop();
    }
}

struct Process {
    group: i32,
    alive: bool,
    /// Its own, and those of the children that it has reaped.
    ticks: u64,
    pages: u64,
}

impl Process {
    fn read(pid: i32) -> Option<Self> {
        let stat = fs::read(format!("/proc/{pid}/stat")).ok()?;
        let stat = String::from_utf8_lossy(&stat);
        let fields: Vec<_> = stat.rsplit_once(')')?.1.split_whitespace().collect();
        // Numbered as in proc(5), where the state is the third.
        let number = |field: usize| fields.get(field - 3)?.parse::<u64>().ok();
        let ticks = (14..=17).map(number).sum::<Option<u64>>()?;
        Some(Self { group: number(5)? as i32, alive: fields[0] != "Z", ticks, pages: number(24)? })
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    /// Runs a script, and waits for it to print a line.
    fn run(script: &str, folder: &Path) -> (Group, String) {
        let group = Group::new(&folder.join("output")).unwrap();
        group.spawn(Command::new("sh").args(["-c", script])).unwrap();
        loop {
            if let Some(line) = fs::read_to_string(group.output()).unwrap().strip_suffix('\n') {
                return (group, line.to_owned());
            }
            std::thread::yield_now();
        }
    }

    #[test]
    fn an_orphan_that_ignores_term_is_stopped() {
        let folder = tempfile::tempdir().unwrap();
        let (mut group, pid) = run("trap '' TERM; sleep 600 & echo $!", folder.path());
        assert!(group.is_running().unwrap());
        assert!(group.stop().memory_mb.unwrap() > 0.0);
        assert!(!Path::new("/proc").join(pid).exists());
    }

    #[test]
    fn the_cpu_of_an_orphan_that_has_ended_is_counted() {
        let folder = tempfile::tempdir().unwrap();
        let burn = "until read -r s </proc/self/stat; set -- $s; [ $((${14} + ${15})) -ge 20 ]; do :; done";
        let (mut group, _) = run(&format!("({burn}; echo) &"), folder.path());
        let ticks = group.stop().cpu_seconds * rustix::param::clock_ticks_per_second() as f64;
        assert!((20.0..30.0).contains(&ticks.round()), "{ticks}");
    }
}
