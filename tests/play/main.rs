//! Short scenes with a known right outcome, played by whole agents on the simulator.

mod beliefs;
mod open_play;
mod restarts;
mod scene;
mod skills;
mod variants;
