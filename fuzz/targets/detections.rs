#![no_main]
lanner_fuzz::target!(detections);
