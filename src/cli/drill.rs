//! `lanner drill`: many short episodes of one scene.

use super::arena::ServerArguments;
use super::output::{markdown_table, print, with_error, with_interval};
use super::rules::RuleArguments;
use super::running::{catch_interrupts, progress_bar, this_program, threads};
use super::sides;
use crate::arena::drill::{Better, Drill, Moments, Practice, Report, Row, Scene};
use crate::arena::{Conditions, ServerKind};
use crate::game::Side;
use crate::model::Budget;
use crate::store;
use anyhow::{Result, ensure};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

const EPISODE_LIMIT: i64 = 1_000_000;
/// Its endings suit any moment of a match.
const SCENE_FOR_LOGS: &str = "open-play";

const EXAMPLES: &str = "\
Examples:
  lanner drill --list
  lanner drill shooting --episodes 1000
  lanner drill attack --left lanner:parameters=new.toml --left lanner
  lanner drill goalkeeping --right 'helios/start.sh -h {host} -p {port}' --server rcssserver
  lanner drill --from match.rcg --cycle 2140 --episodes 20 --out episodes";

#[derive(clap::Args)]
#[command(after_help = sides::help(EXAMPLES))]
pub struct Arguments {
    /// A built-in scene, or a scene file
    #[arg(value_name = "NAME|FILE", required_unless_present_any = ["list", "from"])]
    scene: Option<String>,
    /// List the built-in scenes
    #[arg(long, conflicts_with_all = ["scene", "from"])]
    list: bool,
    /// The drilled side. Give two to compare them on the same starts
    #[arg(long, value_name = "SIDE", default_value = "lanner")]
    left: Vec<String>,
    /// The other side
    #[arg(long, value_name = "SIDE", default_value = "lanner")]
    right: String,
    /// How many episodes each candidate plays
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..=EPISODE_LIMIT))]
    episodes: u32,
    /// The index of the first, to play one again or to go on from an earlier run
    #[arg(long, value_name = "INDEX", default_value_t = 0)]
    first: u32,
    /// Chooses the starts and the noise
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How hard each Lanner side thinks, unless it says otherwise
    #[arg(long, value_enum, default_value_t)]
    budget: Budget,
    /// Episodes, or servers, at a time [default: one a core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Keep the episodes' logs in this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleArguments,

    /// Take the starts from this game log. The scene, by default open-play, still does the scoring
    #[arg(long, value_name = "LOG", requires = "cycle", help_heading = "From a log")]
    from: Option<PathBuf>,
    /// The cycle to start from. Several are taken in turn
    #[arg(
        long,
        value_name = "T,...",
        value_delimiter = ',',
        requires = "from",
        help_heading = "From a log"
    )]
    cycle: Vec<u32>,
    /// The team in the log whose part the drilled side takes
    #[arg(long, default_value = "left", value_parser = ["left", "right"], ignore_case = true, requires = "from", help_heading = "From a log")]
    side: String,

    #[command(flatten)]
    server: ServerArguments,
}

pub fn run(mut arguments: Arguments) -> Result<()> {
    if arguments.list {
        return list(arguments.json);
    }
    // With no scene named, the first rule has taken its place.
    let is_rule = |word: &mut String| word.contains("::") || word.starts_with("include=");
    arguments.rules.rules.splice(..0, arguments.scene.take_if(is_rule));
    ensure!(arguments.scene.is_some() || arguments.from.is_some(), "name a scene; see --list");
    ensure!(arguments.left.len() <= 2, "a drill compares at most two candidates");

    let candidates = sides::entrants(&arguments.left, arguments.budget)?;
    let opponent = sides::entrant(&arguments.right, arguments.budget)?;
    // Candidates are compared on one ground, even if only one of them needs a server.
    let needs_server = candidates.iter().chain([&opponent]).any(|e| e.this_build().is_none());
    let mut conditions = arguments.server.conditions(&arguments.rules)?;
    conditions.server = conditions.server.or(needs_server.then_some(ServerKind::Serve));
    conditions.keep_logs = arguments.out.is_some();
    let drill = arguments.drill(&conditions)?;

    let first = arguments.first as usize;
    let indices = first..first + arguments.episodes as usize;
    let threads = threads(arguments.jobs)?;
    let (pulse, program) = (catch_interrupts()?, this_program());
    let bar = progress_bar(indices.len() * candidates.len(), "episodes")?;
    let mut rows = Vec::new();
    for (candidate, name) in candidates.iter().zip(["first", "second"]) {
        let out = match &arguments.out {
            Some(out) if candidates.len() == 2 => store::create_unused_folder(out, name)?,
            out => out.as_deref().unwrap_or(Path::new("logs")).to_owned(),
        };
        let practice = Practice {
            entrants: [candidate, &opponent],
            conditions: &conditions,
            program: &program,
            out: &out,
            pulse: &pulse,
            ended: &|episode| {
                bar.inc(1);
                let (index, ending, score) = (episode.index, episode.ending, episode.score);
                tracing::info!("episode {index}: {ending:?}, {score}");
            },
        };
        let episodes = threads.install(|| drill.practise(practice, indices.clone()))?;
        rows.push(Row::new(candidate.label.clone(), episodes));
    }
    drop(bar);
    let report = Report::new(&drill, opponent.label, rows);
    print(arguments.json, &report, text(&report))
}

impl Arguments {
    fn drill(&self, conditions: &Conditions) -> Result<Drill> {
        let scene = Scene::find(self.scene.as_deref().unwrap_or(SCENE_FOR_LOGS))?;
        let drill = Drill::under(scene, self.seed, conditions)?;
        let side = if self.side.eq_ignore_ascii_case("left") { Side::Left } else { Side::Right };
        let moments = self.from.as_ref().map(|log| Moments::read(log, &self.cycle, side));
        Ok(Drill { moments: moments.transpose()?, ..drill })
    }
}

fn list(json: bool) -> Result<()> {
    let scenes: Vec<_> = Scene::all().collect();
    let entry = |scene: &Scene| serde_json::json!({ "name": scene.name, "about": scene.about });
    let lines: Vec<_> = scenes.iter().map(|one| format!("{:18} {}", one.name, one.about)).collect();
    let entries: Vec<_> = scenes.iter().map(entry).collect();
    print(json, &serde_json::json!({ "scenes": entries }), lines.join("\n"))
}

fn text(report: &Report) -> String {
    let row = |row: &Row| {
        let endings = row.endings.iter().map(|(ending, count)| {
            format!("{} {count}", serde_json::json!(ending).as_str().unwrap_or_default())
        });
        vec![
            row.team.clone(),
            row.score.count.to_string(),
            with_error(&row.score),
            format!("{:.1}", row.cycles.mean.unwrap_or_default()),
            endings.collect::<Vec<_>>().join(", "),
        ]
    };
    let header = ["Team", "Episodes", "Mean ± standard error", "Cycles", "Endings"];
    let table = markdown_table(&header, report.rows.iter().map(row));
    let Report { drill, measure, opponent, seed, .. } = report;
    let better = if report.better == Better::Higher { "higher" } else { "lower" };
    let mut text = format!(
        "{drill} against `{opponent}`, seed {seed}: {}, {better} is better\n\n{table}",
        measure.escape_debug()
    );
    if let Some(difference) = &report.difference {
        text += &format!("\n\nThe first less the second: {}", with_interval(difference));
    }
    text
}
