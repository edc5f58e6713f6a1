//! Taking in the rules, which the server announces once to each client who joins.

use crate::game::{ParameterError, PlayerType, Rules};
use crate::protocol::message::Message;

const MAX_PLAYER_TYPES: usize = 1024;

/// Whether this was one of the three kinds of parameter message.
pub(in crate::net) fn learn(rules: &mut Rules, message: &Message) -> bool {
    match message {
        Message::ServerParameters(values) => {
            // A newer server overwrites the mark.
            rules.server.predate_version_19();
            ignore(values.apply(&mut rules.server));
        }
        Message::PlayerParameters(values) => ignore(values.apply(&mut rules.player)),
        Message::PlayerType(values) => {
            let mut kind = PlayerType::default();
            ignore(values.apply(&mut kind));
            add_type(&mut rules.types, kind);
        }
        _ => return false,
    }
    true
}

fn add_type(types: &mut Vec<PlayerType>, kind: PlayerType) {
    let id = kind.id;
    if id < MAX_PLAYER_TYPES {
        // A type whose message was lost stays the default one.
        types.extend((types.len()..=id).map(|id| PlayerType { id, ..PlayerType::default() }));
        types[id] = kind;
    }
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
