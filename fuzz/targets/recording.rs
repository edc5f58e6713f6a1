#![no_main]
lanner_fuzz::target!(recording);
