//! Plays a series as a Slurm job array, one shard a task. The nodes must all see its folder.

use super::{Series, Shard, pin};
use crate::arena::entrant::quote;
use crate::arena::{Error, Pulse};
use crate::store::At;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

/// How often the controller is asked, and the folder read.
const POLL: Duration = Duration::from_secs(3);
const PULSES_PER_POLL: u32 = 30;

/// Dropping it cancels whatever is left of it.
struct Job(String);

impl Series {
    /// Submits `tasks` shards with these further options to `sbatch`, and gathers their results
    /// until the series or the job ends. `progress` is told how many matches are left.
    pub fn run_on_slurm(
        &mut self,
        program: &Path,
        tasks: usize,
        options: &[String],
        pulse: Pulse,
        progress: impl Fn(usize),
    ) -> Result<(), Error> {
        if self.pending(Shard::WHOLE).is_empty() {
            return Ok(());
        }
        let folder = self.folder.canonicalize().at(&self.folder)?;
        let program = pin(program, &folder)?;
        let job =
            Job::submit(&program, &folder, tasks, options, self.plan.conditions.port.is_some())?;
        tracing::info!("submitted as Slurm job {}", job.0);
        loop {
            let has_ended = job.has_ended();
            self.gather(&folder)?;
            let left = self.pending(Shard::WHOLE).len();
            progress(left);
            match left {
                0 if has_ended || self.plan.sprt.is_some() => return Ok(()),
                _ if has_ended => {
                    return Err(Error::Setup(format!(
                        "Slurm job {} ended with {left} matches unplayed; see {}/slurm-*.txt",
                        job.0,
                        folder.display()
                    )));
                }
                _ => {}
            }
            for _ in 0..PULSES_PER_POLL {
                pulse(0)?;
                std::thread::sleep(POLL / PULSES_PER_POLL);
            }
        }
    }
}

impl Job {
    fn submit(
        program: &Path,
        folder: &Path,
        tasks: usize,
        options: &[String],
        fixed_port: bool,
    ) -> Result<Self, Error> {
        let script = format!(
            "exec {} match --resume {} --shard $SLURM_ARRAY_TASK_ID/{tasks} --jobs {}",
            quote(program)?,
            quote(folder)?,
            if fixed_port { "1" } else { "${SLURM_CPUS_PER_TASK:-1}" },
        );
        let mut sbatch = Command::new("sbatch");
        sbatch.args(["--job-name=lanner", "--output=slurm-%A-%a.txt"]).args(options);
        sbatch.args(["--parsable", &format!("--array=1-{tasks}"), "--wrap", &script]);
        let answer = ask(sbatch.arg("--chdir").arg(folder))?;
        // A cluster's name may follow the id.
        match answer.trim().split(';').next().filter(|id| id.parse::<u64>().is_ok()) {
            Some(id) => Ok(Self(id.to_owned())),
            None => Err(Error::Setup(format!("sbatch gave no job id, but `{}`", answer.trim()))),
        }
    }

    /// A controller that does not answer is asked again later.
    fn has_ended(&self) -> bool {
        let queue =
            ask(Command::new("squeue").args(["--me", "--all", "--noheader", "--format=%F"]));
        let queue = queue.inspect_err(|error| tracing::warn!("{error}"));
        queue.is_ok_and(|queue| queue.lines().all(|id| id.trim() != self.0))
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        if let Err(error) = ask(Command::new("scancel").args(["--quiet", &self.0])) {
            tracing::warn!("job {} may still be running: {error}", self.0);
        }
    }
}

fn ask(command: &mut Command) -> Result<String, Error> {
    // Out of reach of Ctrl-C, which could otherwise lose the id of a job just submitted.
    let output = command.process_group(0).output().at(command.get_program())?;
    if !output.status.success() {
        return Err(Error::Setup(String::from_utf8_lossy(&output.stderr).trim().to_owned()));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
