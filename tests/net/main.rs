//! The wire text, the clients and the server, from outside.

mod client;
mod faults;
mod messages;
mod mock;
mod properties;
mod rcssserver;
mod requests;
mod serve;
mod start;
