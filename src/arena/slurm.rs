//! A Slurm job array, one shard a task. The nodes must all see the run's folder.

use super::entrant::quote;
use super::{Error, Pulse};
use crate::store::At;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

/// How often the controller is asked, and the folder read.
const POLL: Duration = Duration::from_secs(3);
const PULSES_PER_POLL: u32 = 30;

/// What the user asks of the cluster.
#[derive(Clone, Copy)]
pub struct Cluster<'a> {
    pub tasks: usize,
    /// Further options to `sbatch`.
    pub options: &'a [String],
}

/// Dropping it cancels whatever is left of it.
pub struct Job(String);

impl Cluster<'_> {
    /// Each task runs `program command --resume folder --shard I/N`, with a job for each CPU
    /// unless they would share a port.
    pub fn submit(
        self,
        program: &Path,
        command: &str,
        folder: &Path,
        fixed_port: bool,
    ) -> Result<Job, Error> {
        let Self { tasks, options } = self;
        let script = format!(
            "exec {} {command} --resume {} --shard $SLURM_ARRAY_TASK_ID/{tasks} --jobs {}",
            quote(program)?,
            quote(folder)?,
            if fixed_port { "1" } else { "${SLURM_CPUS_PER_TASK:-1}" },
        );
        let mut sbatch = Command::new("sbatch");
        sbatch.args(["--job-name=lanner", "--output=slurm-%A-%a.txt"]).args(options);
        sbatch.args(["--parsable", &format!("--array=1-{tasks}"), "--wrap", &script]);
        let answer = ask(sbatch.arg("--chdir").arg(folder))?;
        // A cluster's name may follow the id.
        let id = answer.trim().split(';').next().filter(|id| id.parse::<u64>().is_ok());
        let id = id.ok_or_else(|| {
            Error::Setup(format!("sbatch gave no job id, but `{}`", answer.trim()))
        })?;
        tracing::info!("submitted as Slurm job {id}");
        Ok(Job(id.to_owned()))
    }
}

impl Job {
    /// Until it is time to look again.
    pub fn wait(&self, pulse: Pulse) -> Result<(), Error> {
        (0..PULSES_PER_POLL)
            .try_for_each(|_| pulse(0).map(|()| std::thread::sleep(POLL / PULSES_PER_POLL)))
    }

    /// It has ended with this much of its work not done.
    pub fn shortfall(&self, left: usize, unit: &str, folder: &Path) -> Error {
        let (id, folder) = (&self.0, folder.display());
        Error::Setup(format!(
            "Slurm job {id} ended with {left} {unit} unplayed; see {folder}/slurm-*.txt"
        ))
    }

    /// A controller that does not answer is asked again later.
    pub fn has_ended(&self) -> bool {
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
