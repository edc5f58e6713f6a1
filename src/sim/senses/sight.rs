//! The `see` message.

use rand::RngExt;

use super::Eyes;
use crate::game::pitch::{HALF_LENGTH, HALF_WIDTH, Landmark, Line};
use crate::game::vision::{self, quantize};
use crate::game::{
    Angle, LandmarkSighting, Motion, ORIGIN, Plane, PlayerId, PlayerSighting, PlayerType, Polar,
    Random, SeenLandmark, ServerParameters, Sight, Sighting, Vector, pitch,
};
use crate::sim::stadium::Stadium;

/// Where team names start to fade, and where they are gone, up to protocol 17.
const LEGACY_TEAM_FADE: (f64, f64) = (40.0, 60.0);

/// The deviation in degrees of a seen arm at no distance.
const POINTING_NOISE: f64 = 1.25;

/// What never moves.
#[derive(Clone, Debug)]
pub struct Scenery {
    /// Each with its place, and what it is called when only felt.
    landmarks: Vec<(Landmark, Vector, SeenLandmark)>,
}

impl Scenery {
    pub fn new(server: &ServerParameters) -> Self {
        let describe = |landmark: Landmark| {
            let goal = landmark.name().starts_with('g');
            let felt = if goal { SeenLandmark::SomeGoal } else { SeenLandmark::SomeFlag };
            (landmark, landmark.position(server), felt)
        };
        Self { landmarks: Landmark::all().map(describe).collect() }
    }

    /// Fills an empty sight.
    pub fn look(
        &self,
        id: PlayerId,
        eyes: Eyes,
        stadium: &Stadium,
        random: &mut Random,
        sight: &mut Sight,
    ) {
        let mut gaze = Gaze::new(id, eyes, stadium, random);
        let (kind, server) = (gaze.kind, &stadium.rules.server);
        let flags = Grain {
            range: kind.flag_max_observation_length,
            fade: (kind.flag_chg_far_length, kind.flag_chg_too_far_length),
            step: server.quantize_step_l,
            noise_rates: (kind.land_dist_noise_rate, kind.land_focus_dist_noise_rate),
        };
        let ball = Grain {
            range: kind.ball_max_observation_length,
            fade: (kind.ball_vel_far_length, kind.ball_vel_too_far_length),
            step: server.quantize_step,
            noise_rates: (kind.dist_noise_rate, kind.focus_dist_noise_rate),
        };
        let players = Grain {
            range: kind.player_max_observation_length,
            fade: (kind.unum_far_length, kind.unum_too_far_length),
            ..ball
        };
        for &(landmark, position, felt) in &self.landmarks {
            if let Some((sighting, in_cone)) =
                gaze.spot(Motion { position, velocity: ORIGIN }, &flags)
            {
                let landmark = if in_cone { SeenLandmark::Known(landmark) } else { felt };
                sight.landmarks.push(LandmarkSighting { landmark, sighting });
            }
        }
        sight.ball = gaze.spot(stadium.frame.ball, &ball).map(|(sighting, _)| sighting);
        let others = stadium.players().filter(|&other| other != id);
        sight.players.extend(others.filter_map(|other| gaze.spot_player(other, &players)));
        let inside = pitch::depth_inside(gaze.own.position) > 0.0;
        let lines = [Line::Left, Line::Right, Line::Top, Line::Bottom].into_iter();
        let crossed = lines.filter_map(|line| Some((line, gaze.spot_line(line)?)));
        sight.lines.extend(crossed.take(if inside { 1 } else { 2 }));
    }
}

/// How well one kind of object is seen.
#[derive(Clone, Copy)]
struct Grain {
    range: f64,
    /// The distances between which its motion fades from sight.
    fade: (f64, f64),
    step: f64,
    /// Gaussian noise for each metre from the observer, and from the focus point.
    noise_rates: (f64, f64),
}

/// One player's look at one moment.
struct Gaze<'a> {
    id: PlayerId,
    eyes: Eyes,
    stadium: &'a Stadium,
    kind: &'a PlayerType,
    random: &'a mut Random,
    own: Motion,
    face: Angle,
    ahead: Vector,
    /// The cosine of half the cone.
    edge: f64,
    /// The focus point, unless it rests on the observer.
    focus: Option<Vector>,
}

impl<'a> Gaze<'a> {
    fn new(id: PlayerId, eyes: Eyes, stadium: &'a Stadium, random: &'a mut Random) -> Self {
        let state = stadium.frame.player(id);
        let face = state.face();
        let focus = (!eyes.legacy && state.focus.distance > 0.0).then(|| {
            let along = (face + Angle::new(state.focus.direction)).unit();
            state.motion.position + along * state.focus.distance
        });
        let edge = Angle::new(state.view_degrees(&stadium.rules.server) / 2.0).unit().x;
        let (kind, own, ahead) = (stadium.kind(id), state.motion, face.unit());
        Self { id, eyes, stadium, kind, random, own, face, ahead, edge, focus }
    }

    /// An object as it appears, and whether it is in the cone and not just felt nearby.
    fn spot(&mut self, object: Motion, grain: &Grain) -> Option<(Sighting, bool)> {
        let offset = object.position - self.own.position;
        let distance = offset.norm();
        let in_cone = offset.dot(&self.ahead) > self.edge * distance && distance < grain.range;
        if !in_cone && distance > self.stadium.rules.server.visible_distance {
            return None;
        }
        let from_focus = self.focus.map_or(distance, |focus| focus.distance(object.position));
        let seen = if self.eyes.gaussian {
            let deviation = distance * grain.noise_rates.0 + from_focus * grain.noise_rates.1;
            (distance + deviation * self.normal()).max(0.0)
        } else {
            vision::seen_distance(distance, from_focus, grain.step)
        };
        let change = (in_cone && !self.fades(seen, grain.fade)).then(|| {
            let report =
                if self.eyes.gaussian { vision::gaussian_change } else { vision::seen_change };
            report(offset, object.velocity - self.own.velocity, seen)
        });
        let place = Polar { distance: seen, direction: self.bearing(offset.direction()) };
        Some((Sighting { place, change }, in_cone))
    }

    fn spot_player(&mut self, id: PlayerId, grain: &Grain) -> Option<PlayerSighting> {
        let (state, body) = (self.stadium.frame.player(id), &self.stadium.bodies[id.index()]);
        let (sighting, in_cone) = self.spot(state.motion, grain)?;
        let team_fade = if self.eyes.legacy {
            LEGACY_TEAM_FADE
        } else {
            (self.kind.team_far_length, self.kind.team_too_far_length)
        };
        if !in_cone || self.fades(sighting.place.distance, team_fade) {
            let sighting = Sighting { change: None, ..sighting };
            return Some(PlayerSighting { sighting, ..PlayerSighting::default() });
        }
        let (clear, tackling) = (sighting.change.is_some(), body.tackle_freeze > 0);
        Some(PlayerSighting {
            team: Some(id.side.seen_by(self.id.side)),
            number: clear.then_some(id.number),
            goalie: clear && state.goalie,
            sighting,
            facing: clear.then(|| (self.bearing(state.body), self.bearing(state.face()))),
            pointing: state.pointing_at.map(|target| self.spot_arm(state.motion.position, target)),
            tackling,
            kicked: !tackling && body.recent_kick > 0,
        })
    }

    fn spot_arm(&mut self, from: Vector, target: Vector) -> f64 {
        let range = self.kind.team_too_far_length;
        let share = (from - self.own.position).norm_squared() / (range * range);
        let deviation = POINTING_NOISE + (180.0 - POINTING_NOISE) * share * share;
        let error = Angle::new(deviation * self.normal());
        self.bearing((target - from).direction() + error)
    }

    /// Where the middle of the view meets a line, and the line's angle to it.
    fn spot_line(&self, line: Line) -> Option<Polar> {
        let (axis, place, half_extent) = match line {
            Line::Left => (0, -HALF_LENGTH, HALF_WIDTH),
            Line::Right => (0, HALF_LENGTH, HALF_WIDTH),
            Line::Top => (1, -HALF_WIDTH, HALF_LENGTH),
            Line::Bottom => (1, HALF_WIDTH, HALF_LENGTH),
        };
        let gap = place - self.own.position[axis];
        let toward = if gap == 0.0 { place.signum() } else { gap.signum() };
        let distance = gap / self.ahead[axis];
        let crossing = self.own.position[1 - axis] + self.ahead[1 - axis] * distance;
        (self.ahead[axis] * toward > 1e-15 && crossing.abs() <= half_extent).then(|| {
            let normal = if axis == 0 { 90.0 - 90.0 * toward } else { 90.0 * toward };
            let slant = (Angle::new(normal) - self.face).degrees();
            let step = self.stadium.rules.server.quantize_step_l;
            Polar {
                distance: vision::seen_distance(distance, distance, step),
                direction: quantize(if slant > 0.0 { slant - 90.0 } else { slant + 90.0 }, 1.0),
            }
        })
    }

    /// Whole degrees from the face.
    fn bearing(&self, direction: Angle) -> f64 {
        quantize((direction - self.face).degrees(), 1.0)
    }

    /// Whether a detail is lost, which grows likelier from `near` to `far`.
    fn fades(&mut self, distance: f64, (near, far): (f64, f64)) -> bool {
        distance > near
            && (distance >= far || self.random.random::<f64>() * (far - near) < distance - near)
    }

    /// A standard normal draw, by Box and Muller.
    fn normal(&mut self) -> f64 {
        let radius = (-2.0 * libm::log(1.0 - self.random.random::<f64>())).sqrt();
        radius * libm::cos(std::f64::consts::TAU * self.random.random::<f64>())
    }
}
