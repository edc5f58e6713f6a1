use lanner::game::vector;
use lanner::model::Variant;
use lanner::tasks::IntentionKind::{self, Dribble, Pass};

use crate::scene::{Scene, left, right};

/// What a holder with a free teammate first means to do, with an opponent this far behind him.
fn first_choices(variant: Variant, gap: f64) -> Vec<IntentionKind> {
    let cast = [(left(7), -10.0, 0.0), (left(9), -10.0, 14.0), (right(6), -10.0 - gap, 0.0)];
    let choice = |seed| {
        let mut scene = Scene::full_of(variant, "", seed).among(&cast, vector(-7.0, 0.0));
        scene.freeze(&[left(9), right(6)]).roll(vector(-9.4, 0.0), vector(0.0, 0.0));
        let purpose = |scene: &Scene| scene.game.player(left(7)).decision()?.purpose();
        assert!(scene.until(5, |scene| purpose(scene).is_some()), "seed {seed}");
        purpose(&scene).unwrap()
    };
    (0..12).map(choice).collect()
}

#[test]
fn the_hand_coded_variant_passes_only_when_pressed() {
    assert_eq!(first_choices(Variant::HandCoded, 2.0), [Pass; 12]);
    assert_eq!(first_choices(Variant::HandCoded, 8.0), [Dribble; 12]);
}

#[test]
fn the_random_variant_does_either() {
    let choices = first_choices(Variant::Random, 8.0);
    assert!(choices.contains(&Pass) && choices.contains(&Dribble), "{choices:?}");
}
