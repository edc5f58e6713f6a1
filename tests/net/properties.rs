//! Seeded property tests of the wire text.

use lanner::game::*;
use lanner::protocol::message::{Message, sight};
use lanner::protocol::{Real, command};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::messages::{NAMES, RECORDINGS};

fn recorded_line() -> impl Strategy<Value = &'static str> {
    select(RECORDINGS.iter().flat_map(|(_, recording)| recording.lines()).collect::<Vec<_>>())
}

fn degrees() -> impl Strategy<Value = f64> {
    (-180..=180).prop_map(f64::from)
}

prop_compose! {
    fn player_sighting()(
        team in select(vec![Team::Ours, Team::Theirs]),
        tenths in 50..1200,
        direction in degrees(),
        near in proptest::option::of((1..=11_u8, any::<bool>(), -300..300, degrees(), degrees())),
        pointing in proptest::option::of(degrees()),
        mark in 0..3,
    ) -> PlayerSighting {
        let place = Polar { distance: f64::from(tenths) / 10.0, direction };
        let change = near.map(|near| Polar { distance: f64::from(near.2) / 1e3, direction: near.3 });
        PlayerSighting {
            team: Some(team),
            number: near.map(|near| near.0),
            goalie: near.is_some_and(|near| near.1),
            sighting: Sighting { place, change },
            facing: near.map(|near| (near.3, near.4)),
            pointing,
            tackling: mark == 1,
            kicked: mark == 2,
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_number_keeps_six_digits(mantissa in -10.0..10.0, exponent in -9..9) {
        let number: f64 = mantissa * libm::exp10(f64::from(exponent));
        let read = |text: String| text.parse::<f64>().unwrap();
        prop_assert_eq!(read(Real(number).to_string()), read(format!("{number:.5e}")));
    }

    #[test]
    fn seen_players_read_back(players in proptest::collection::vec(player_sighting(), 0..=21)) {
        let sight = Box::new(Sight { players: players.into_iter().collect(), ..Sight::default() });
        let text = sight::text(9, &sight, NAMES, 4.0).to_string();
        prop_assert_eq!(Message::parse(&text, NAMES.ours), Some(Message::Sight { time: 9, sight }));
    }

    #[test]
    fn a_sense_cut_short_is_refused(line in recorded_line(), cut in any::<Index>()) {
        if line.starts_with("(se") || line.starts_with("(fullstate") {
            prop_assert_eq!(Message::parse(&line[..cut.index(line.len())], NAMES.ours), None);
        }
    }

    #[test]
    fn a_damaged_message_yields_no_wild_number(
        line in recorded_line(),
        place in any::<Index>(),
        length in 0..6_usize,
        damage in "[()\" 0-9e.é-]{0,4}| nan | inf |9e999",
    ) {
        let start = place.index(line.len());
        let text = format!("{}{damage}{}", &line[..start], &line[(start + length).min(line.len())..]);
        if let Some(message @ (Message::Body { .. } | Message::Sight { .. } | Message::GlobalView { .. })) =
            Message::parse(&text, NAMES.ours)
        {
            let shown = format!("{message:?}");
            prop_assert!(!shown.contains("NaN") && !shown.contains("inf"), "{}", text);
        }
    }

    #[test]
    fn commands_hold_only_numbers_that_the_server_reads(numbers in any::<[u64; 2]>(), special in 0..8_usize) {
        let [power, mut direction] = numbers.map(f64::from_bits);
        direction = *[f64::NAN, f64::INFINITY, 1.0].get(special).unwrap_or(&direction);
        let body = Some(BodyCommand::Kick { power, direction });
        let text = command::text(&Command { body, ..Command::default() }).to_string();
        prop_assert_eq!(text.is_empty(), !(power.is_finite() && direction.is_finite()));
        for number in text.trim_end_matches(')').split(' ').skip(1) {
            prop_assert!(number.parse::<f64>().unwrap().is_finite() && !number.contains(".e"));
            prop_assert!(number.ends_with(|last: char| last.is_ascii_digit()));
        }
    }
}
