//! The rule values of a match, as the server announces them.

mod player;
mod player_type;
mod server;
mod table;

pub use player::PlayerParameters;
pub use player_type::PlayerType;
pub use server::ServerParameters;
pub use table::{ParameterError, ParameterTable, ParameterValue};

/// More than any server draws.
const MAX_PLAYER_TYPES: usize = 1024;

/// All that the server's three parameter messages tell.
#[derive(Clone, Debug, PartialEq)]
pub struct Rules {
    pub server: ServerParameters,
    pub player: PlayerParameters,
    /// Indexed by type id, and never empty.
    pub types: Vec<PlayerType>,
    /// Whether a dash may differ between the legs, as it may from server 19.
    pub two_leg_dash: bool,
}

impl Rules {
    /// The type with this id, or type 0 if the server never described it.
    pub fn player_type(&self, id: usize) -> &PlayerType {
        self.types.get(id).unwrap_or(&self.types[0])
    }

    /// Puts a type in the place that its id names. Any before it that are missing are the default.
    pub fn describe_type(&mut self, kind: PlayerType) {
        let id = kind.id;
        if id < MAX_PLAYER_TYPES {
            let missing = self.types.len()..=id;
            self.types.extend(missing.map(|id| PlayerType { id, ..PlayerType::default() }));
            self.types[id] = kind;
        }
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            server: ServerParameters::default(),
            player: PlayerParameters::default(),
            types: vec![PlayerType::default()],
            two_leg_dash: true,
        }
    }
}
