//! Episodes in this process. Each is a new match, in which only the scene's players think.

use super::episode::{self, Freedom, Ground};
use super::{Drill, Episode, Start};
use crate::arena::log::Log;
use crate::arena::{Error, Failure, Match, nth_seed};
use crate::game::{
    Angle, BodyCommand, Call, Frame, GlobalView, Motion, PlayMode, PlayerId, Side, TEAM_SIZE,
};
use crate::model::Setup;
use crate::sim;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::Arc;

struct Local {
    game: Match,
    view: GlobalView,
    log: Option<Log>,
}

/// With `out`, its log is kept in that folder.
pub fn play(
    drill: &Drill,
    setups: &[Arc<Setup>; 2],
    index: usize,
    out: Option<&Path>,
) -> Result<Episode, Error> {
    let (seed, start) = (nth_seed(drill.seed, index), drill.start(index));
    let mut rules =
        sim::draw_rules(drill.options.server.clone(), drill.options.player.clone(), seed);
    if let Some(moments) = &drill.moments {
        rules.types = moments.of_episode(index).types.to_vec();
    }
    let name = format!("episode-{index:06}");
    let log = out.map(|out| Log::create(out, &name, &rules, ["Drilled", "Other"])).transpose()?;
    let mut game = Match::new(Arc::new(rules), setups.clone(), seed);
    // With no coach asked, the kick-off gives each number its own type, the same on both sides.
    // A log's types go on before it, as a trainer cannot change one that it left at type 0, and
    // again after it, as it takes away those that a team has twice.
    give_types(&mut game, &start);
    game.simulator_mut().kick_off();
    give_types(&mut game, &start);
    let mut ground = Local { view: game.simulator().look(Side::Left), game, log };

    let play = AssertUnwindSafe(|| episode::play(&mut ground, &drill.scene, &start, index));
    let mut episode = catch_unwind(play).map_err(|_| Failure {
        culprit: format!("episode {index}"),
        cause: format!("panicked at cycle {}", ground.time()),
        evidence: None,
    })??;
    if let Some(mut log) = ground.log {
        // Without a final whistle the log would read as cut short.
        let last = Frame { mode: PlayMode::TimeOver, stopped: 1, ..ground.game.frame().clone() };
        log.frame(&last)?;
        episode.log = Some(log.finish(&last)?);
    }
    Ok(episode)
}

fn give_types(game: &mut Match, start: &Start) {
    for id in PlayerId::all() {
        if let Some(kind) = start.players[id.index()].and_then(|place| place.player_type) {
            // A type that the log never described leaves him with the one that he has.
            game.simulator_mut().substitute(id, kind).ok();
        }
    }
}

impl Ground for Local {
    fn time(&self) -> u32 {
        self.game.frame().time
    }

    fn view(&self) -> &GlobalView {
        &self.view
    }

    fn reach(&self, id: PlayerId) -> f64 {
        let rules = self.game.simulator().rules();
        rules.player_type(self.game.frame().player(id).player_type).kick_reach(&rules.server)
    }

    fn set_mode(&mut self, mode: PlayMode) -> Result<(), Error> {
        self.game.simulator_mut().set_mode(mode);
        Ok(())
    }

    fn place_ball(&mut self, motion: Motion) -> Result<(), Error> {
        self.game.simulator_mut().place_ball(motion);
        Ok(())
    }

    fn place_player(&mut self, id: PlayerId, motion: Motion, body: Angle) -> Result<(), Error> {
        self.game.simulator_mut().place_player(id, motion, body);
        Ok(())
    }

    fn refresh(&mut self, start: &Start) -> Result<(), Error> {
        for id in PlayerId::all() {
            if let Some(stamina) = start.players[id.index()].and_then(|place| place.stamina) {
                self.game.simulator_mut().set_stamina(id, stamina);
            }
        }
        Ok(())
    }

    fn step(&mut self, freedoms: &[Freedom; 2 * TEAM_SIZE]) -> Result<Vec<Call>, Error> {
        for (id, &freedom) in PlayerId::all().zip(freedoms) {
            if freedom == Freedom::Benched {
                continue;
            }
            self.game.decide_player(id, &mut Default::default());
            let mut command = *self.game.command(id);
            let turns = matches!(command.body, Some(BodyCommand::Turn { .. }));
            if !(freedom == Freedom::Play || freedom == Freedom::Turn && turns) {
                // He must not announce a pass that he cannot play.
                let kicks = matches!(command.body, Some(BodyCommand::Kick { .. }));
                (command.body, command.say) = (None, command.say.filter(|_| !kicks));
                *self.game.command_mut(id) = command;
                self.game.player_mut(id).overrule(command);
            }
        }
        self.game.advance();
        if let Some(log) = &mut self.log {
            log.frame(self.game.frame())?;
        }
        self.view = self.game.simulator().look(Side::Left);
        Ok(self.game.simulator().calls().collect())
    }
}
