//! A summary as people and programs read it: tables, a page, JSON and CSV.

mod data;
mod maps;
mod page;
mod tables;
mod timeline;

pub use data::{Rows, json, write_csv};
pub use maps::field;
pub use page::page;
pub use tables::{headline, tables};
