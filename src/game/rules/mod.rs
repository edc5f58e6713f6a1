//! The rule values of a match, as the server announces them.

mod player;
mod player_type;
mod server;
mod table;

pub use player::PlayerParameters;
pub use player_type::PlayerType;
pub use server::ServerParameters;
pub use table::{ParameterError, ParameterTable, ParameterValue};

/// Everything in the server's three parameter messages.
#[derive(Clone, Debug, PartialEq)]
pub struct Rules {
    pub server: ServerParameters,
    pub player: PlayerParameters,
    /// Indexed by type id, and never empty.
    pub types: Vec<PlayerType>,
}

impl Rules {
    /// The type with this id, or type 0 if the server never described it.
    pub fn player_type(&self, id: usize) -> &PlayerType {
        self.types.get(id).unwrap_or(&self.types[0])
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            server: ServerParameters::default(),
            player: PlayerParameters::default(),
            types: vec![PlayerType::default()],
        }
    }
}
