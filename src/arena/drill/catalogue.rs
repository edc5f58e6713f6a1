//! The scenes that are compiled in.

macro_rules! scenes {
    ($($name:literal),*) => {
        /// Each name with its file's text.
        pub const SCENES: &[(&str, &str)] =
            &[$(($name, include_str!(concat!("../../../drills/", $name, ".toml")))),*];
    };
}

scenes!(
    "chase",
    "interception",
    "dribbling",
    "blocking",
    "keepaway",
    "passing",
    "positioning",
    "shooting",
    "goalkeeping",
    "attack",
    "defending",
    "crowded-box",
    "corners",
    "defending-corners",
    "open-play",
    "possession",
    "recovery"
);
