#![no_main]
lanner_fuzz::target!(message);
