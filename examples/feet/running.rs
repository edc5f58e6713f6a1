//! The cycles to reach a point: NavTo's, turn-and-dash's and a beam search's.

use std::collections::HashSet;

use lanner::game::{
    Angle, BodyCommand, Leg, Mobility, Motion, ORIGIN, Plane, Vector, World, stride,
};
use lanner::tasks::Skill;

use crate::trial::{GIVE_UP, Trial};

const BEAM: usize = 1000;

impl Trial<'_> {
    pub fn run(&self, target: Vector, tolerance: f64) -> usize {
        let arrived = |world: &World| world.me.motion.position.distance(target) <= tolerance;
        self.count(|world| self.practise(Skill::Run { target, tolerance }, world), arrived)
    }

    /// Turns until a straight run would arrive, then runs.
    pub fn turn_and_dash(&self, target: Vector, tolerance: f64) -> usize {
        let kind = self.rules.player_type(self.start.me.player_type);
        let choose = |World { me, .. }: &World| {
            let coast = me.motion.position + me.motion.velocity / (1.0 - kind.player_decay);
            let gap = (target - coast).unrotated(me.body.unit());
            let moment =
                gap.direction().degrees() * stride::turn_inertia(me.motion.velocity.norm(), kind);
            let aimed = gap.x > -tolerance && gap.y.abs() < 0.9 * tolerance;
            let power = (gap.x.max(0.0) / kind.dash_power_rate).min(100.0);
            if aimed { BodyCommand::dash(power, 0.0) } else { BodyCommand::Turn { moment } }
        };
        self.count(choose, |world| world.me.motion.position.distance(target) <= tolerance)
    }

    /// Every pair of legs with powers in steps of 10 and directions in steps of 45°, less those
    /// that repeat another's effect, as a push and a turn.
    fn strides(&self) -> Vec<(Vector, Vector)> {
        let me = &self.start.me;
        let (server, kind) = (&self.rules.server, self.rules.player_type(me.player_type));
        let legs = || {
            (0..=10).flat_map(|power| {
                (-3..=4).map(move |way| Leg {
                    power: 10.0 * f64::from(power),
                    direction: 45.0 * f64::from(way),
                })
            })
        };
        let pairs = legs().flat_map(|left| legs().map(move |right| [left, right]));
        let mut known = HashSet::new();
        let strides =
            pairs.map(|legs| stride::dash(legs, &me.stamina, server, kind)).filter(|stride| {
                known.insert(
                    [stride.acceleration.x, stride.acceleration.y, stride.turn]
                        .map(|part| (1e6 * part).round() as i64),
                )
            });
        strides.map(|stride| (stride.acceleration, Angle::new(stride.turn).unit())).collect()
    }

    pub fn beam(&self, target: Vector, tolerance: f64) -> usize {
        let me = &self.start.me;
        let (server, kind) = (&self.rules.server, self.rules.player_type(me.player_type));
        let (mobility, strides) = (Mobility::of_player(server, kind), self.strides());
        let glide = 1.0 / (1.0 - kind.player_decay);
        // About the metres left, counting the turn that is left too.
        let remainder = |motion: &Motion, heading: Vector| {
            let gap = target - motion.position - motion.velocity * glide;
            let (length, left) = (gap.norm(), (gap.norm() - tolerance).clamp(0.0, 3.0));
            length + left / 3.0 * (0.5 - 0.5 * gap.dot(&heading) / length).max(0.0).sqrt()
        };
        let mut states = vec![(0.0, me.motion, me.body.unit())];
        for cycle in 1..GIVE_UP {
            let (mut next, mut bar) = (Vec::new(), f64::INFINITY);
            for &(_, motion, heading) in &states {
                let turns = (-18..=18).map(|step| {
                    let turn =
                        stride::turn(10.0 * f64::from(step), motion.velocity.norm(), server, kind);
                    (ORIGIN, Angle::new(turn).unit())
                });
                for (push, turn) in strides.iter().copied().chain(turns) {
                    let (motion, heading) = (
                        mobility.step(motion, push.rotated(heading), ORIGIN),
                        heading.rotated(turn),
                    );
                    if (motion.position - target).norm_squared() <= tolerance * tolerance {
                        return cycle;
                    }
                    let score = remainder(&motion, heading);
                    next.extend((score < bar).then_some((score, motion, heading)));
                }
                if next.len() > BEAM {
                    bar = next.select_nth_unstable_by(BEAM, |a, b| a.0.total_cmp(&b.0)).1.0;
                    next.truncate(BEAM);
                }
            }
            states = next;
        }
        GIVE_UP
    }
}
