//! A picture as PNG. The font is in the binary, so a machine without any draws the same.

use resvg::{tiny_skia, usvg};

use super::Error;

/// Draws an SVG at its own size, and returns the file's bytes.
pub fn png(svg: &str) -> Result<Vec<u8>, Error> {
    let failed = |cause: &dyn std::fmt::Display| Error::Raster(cause.to_string());
    let fonts = usvg::FontdbResolver::new(|| {
        let mut fonts = usvg::fontdb::Database::new();
        fonts.load_font_data(dejavu::sans::regular().to_vec());
        fonts.load_font_data(dejavu::sans::bold().to_vec());
        fonts
    });
    let resolvers = usvg::Resolvers { font: &fonts, ..Default::default() };
    let tree = usvg::Tree::from_str(svg, &Default::default(), &resolvers)
        .map_err(|cause| failed(&cause))?;
    let size = tree.size().to_int_size();
    let mut pixels = tiny_skia::Pixmap::new(size.width(), size.height())
        .ok_or_else(|| failed(&"it has no size"))?;
    resvg::render(&tree, tiny_skia::Transform::identity(), &mut pixels.as_mut());
    pixels.encode_png().map_err(|cause| failed(&cause))
}
