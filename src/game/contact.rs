//! What happens when things run into the posts or into each other.

use super::pitch::{HALF_LENGTH, POST_RADIUS};
use super::{Motion, Plane, ServerParameters, Vector, vector};

/// The gap that the server leaves between things that it has parted.
const GAP: f64 = 1e-10;

/// More than any path can bounce between the two posts of a goal in one cycle.
const BOUNCES_MAX: usize = 8;

/// Moves a disc by its velocity, bouncing off any post on the way. Returns whether it met one.
pub fn travel(motion: &mut Motion, radius: f64, server: &ServerParameters) -> bool {
    let reach = radius + POST_RADIUS;
    if motion.position.x.abs() + motion.velocity.x.abs() + reach < HALF_LENGTH - POST_RADIUS {
        motion.position += motion.velocity;
        return false;
    }
    let post = nearest_post(motion.position, server);
    let mut touched = motion.position.distance(post) < reach;
    if touched {
        let normal = post.toward(motion.position);
        motion.position = post + normal * (reach + GAP);
        motion.velocity = motion.velocity.reflected(normal);
    }
    let mut share_left = 1.0;
    for _ in 0..BOUNCES_MAX {
        let step = motion.velocity * share_left;
        let ends = [motion.position, motion.position + step];
        let Some((post, share)) = ends.into_iter().find_map(|end| {
            let post = nearest_post(end, server);
            Some((post, share_to_circle(motion.position - post, step, reach)?))
        }) else {
            break;
        };
        motion.position += step * share;
        motion.velocity = motion.velocity.reflected(post.toward(motion.position));
        share_left *= 1.0 - share;
        touched = true;
    }
    motion.position += motion.velocity * share_left;
    touched
}

fn nearest_post(point: Vector, server: &ServerParameters) -> Vector {
    let (x, y) = (HALF_LENGTH - POST_RADIUS, server.goal_width / 2.0 + POST_RADIUS);
    vector(if point.x > 0.0 { x } else { -x }, if point.y > 0.0 { y } else { -y })
}

/// The share of `step` after which a point at `start` enters a circle about the origin.
fn share_to_circle(start: Vector, step: Vector, radius: f64) -> Option<f64> {
    let closing = -start.dot(&step);
    let discriminant =
        closing * closing - step.norm_squared() * (start.norm_squared() - radius * radius);
    if closing <= 0.0 || discriminant <= 0.0 {
        return None;
    }
    let share = (closing - discriminant.sqrt()) / step.norm_squared();
    (share <= 1.0).then_some(share.max(0.0))
}

/// Whether two discs overlap, given the sum of their radii.
pub fn overlap(first: Vector, second: Vector, radii: f64) -> bool {
    (first - second).norm_squared() < radii * radii
}

/// Where two overlapping discs end up: touching about their midpoint, the second lying along the
/// unit vector `axis` from the first.
pub fn part(first: Vector, second: Vector, axis: Vector, radii: f64) -> [Vector; 2] {
    let (middle, half) = ((first + second) / 2.0, axis * (radii / 2.0 + GAP));
    [middle - half, middle + half]
}

/// Like [`part`], for a first disc that does not give way.
pub fn part_from_fixed(fixed: Vector, axis: Vector, radii: f64) -> [Vector; 2] {
    [fixed, fixed + axis * (radii + GAP)]
}

#[cfg(test)]
mod tests {
    use super::*;
    use approx::assert_abs_diff_eq;

    #[test]
    fn a_ball_comes_straight_back_off_a_post() {
        let mut ball = Motion { position: vector(51.295, 7.07), velocity: vector(3.0, 0.0) };
        assert!(travel(&mut ball, 0.085, &ServerParameters::default()));
        assert_abs_diff_eq!(ball.position, vector(50.295, 7.07), epsilon = 1e-9);
        assert_abs_diff_eq!(ball.velocity, vector(-3.0, 0.0), epsilon = 1e-9);
    }
}
