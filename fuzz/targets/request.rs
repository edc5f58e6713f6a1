#![no_main]
lanner_fuzz::target!(request);
