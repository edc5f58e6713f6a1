//! Taking in the rules, which the server announces once to each client who joins.

use crate::game::{ParameterError, PlayerType, Rules};
use crate::protocol::message::Message;

/// Whether this was one of the three kinds of parameter message.
pub(in crate::net) fn learn(rules: &mut Rules, message: &Message) -> bool {
    match message {
        Message::ServerParameters(values) => {
            // The noise rates came with server 19, as that dash did.
            rules.two_leg_dash = values.0.iter().any(|(name, _)| *name == "dist_noise_rate");
            ignore(values.apply(&mut rules.server));
        }
        Message::PlayerParameters(values) => ignore(values.apply(&mut rules.player)),
        Message::PlayerType(values) => {
            let mut kind = PlayerType::default();
            ignore(values.apply(&mut kind));
            rules.describe_type(kind);
        }
        _ => return false,
    }
    true
}

/// A newer server has parameters that we do not know, and play goes on without them.
fn ignore(errors: Vec<ParameterError>) {
    for error in errors {
        match error {
            ParameterError::Unknown { name, .. } => tracing::debug!("ignoring parameter {name:?}"),
            ParameterError::Malformed { .. } => tracing::warn!("keeping a default: {error}"),
        }
    }
}
