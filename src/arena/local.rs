//! Plays a fixture of Lanner against Lanner in this process, with its log and its CPU times.

use super::log::Log;
use super::{Error, Failure, Fixture, Lineup, Match, Played, Pulse, Usage};
use crate::game::{PlayerId, Rules, Side, TEAM_SIZE};
use crate::model::Setup;
use crate::planning::thread_time;
use crate::recording::{Agent, Header, Recorder};
use crate::sim;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::Arc;

pub fn play(
    fixture: &Fixture,
    [left, right]: [&Lineup; 2],
    pulse: Pulse,
    announce: &dyn Fn(&Path),
) -> Result<Played, Error> {
    let options = fixture.conditions.options()?;
    let rules = Arc::new(sim::draw_rules(options.server, options.player, fixture.seed));
    let setups = [left.setup()?, right.setup()?].map(Arc::new);
    let teams = Side::BOTH.map(|side| fixture.team_name(side));
    let names = teams.each_ref().map(String::as_str);
    let start_log = || Log::create(fixture.out, &fixture.name, &rules, names);
    let mut log = fixture.conditions.keep_logs.then(start_log).transpose()?;
    log.iter().for_each(|log| announce(&log.path));

    let mut game = Match::new(rules.clone(), setups.clone(), fixture.seed);
    let mut recorders =
        Side::BOTH.map(|side| start_recorders(fixture, side, &game, &rules, &setups[side.index()]));
    let (mut usage, mut server_usage) = ([Usage::default(); 2], Usage::default());
    while !game.is_over() {
        let time = game.frame().time;
        pulse(time)?;
        // A fault in one match must not cost the rest of a series.
        let panicked = |culprit| Failure {
            culprit,
            cause: format!("panicked at cycle {time}"),
            evidence: None,
        };
        for side in Side::BOTH {
            charge(&mut usage[side.index()], || {
                game.decide_recorded(side, &mut recorders[side.index()])
            })
            .ok_or_else(|| panicked(fixture.entrants[side.index()].to_string()))?;
        }
        charge(&mut server_usage, || game.advance())
            .ok_or_else(|| panicked("the simulator".into()))?;
        if let Some(log) = &mut log {
            log.frame(game.frame())?;
        }
    }
    recorders.into_iter().flatten().try_for_each(Recorder::finish)?;
    Ok(Played {
        teams,
        goals: game.frame().scores.map(|score| score.goals),
        cycles: game.frame().time,
        signature: game.signature(),
        tally: game.tally().clone(),
        usage,
        server_usage,
        log: log.map(|log| log.finish(game.frame())).transpose()?,
    })
}

fn start_recorders(
    fixture: &Fixture,
    side: Side,
    game: &Match,
    rules: &Arc<Rules>,
    setup: &Arc<Setup>,
) -> [Recorder; TEAM_SIZE + 1] {
    let Some(folder) = &fixture.conditions.record else { return Default::default() };
    let mut players = PlayerId::all().filter(|id| id.side == side);
    std::array::from_fn(|_| {
        let agent = players.next().map_or(Agent::Coach(side), |id| Agent::Player {
            id,
            goalie: game.frame().player(id).goalie,
            seed: game.seed(id),
            setup: setup.clone(),
        });
        let header = Header { team: fixture.team_name(side), agent, rules: rules.clone() };
        Recorder::start(folder, &header)
    })
}

/// Adds the CPU time of `work`. None if it panics.
fn charge(usage: &mut Usage, work: impl FnOnce()) -> Option<()> {
    let start = thread_time();
    let result = catch_unwind(AssertUnwindSafe(work));
    usage.cpu_seconds += (thread_time() - start).as_secs_f64();
    result.ok()
}
