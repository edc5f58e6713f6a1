//! A page of cards, with its style inside it and no script.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{Hue, short};

#[derive(Clone, Debug)]
pub struct Table {
    pub title: String,
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
    /// This many columns hold words, and the rest numbers.
    pub words: usize,
}

impl Table {
    pub fn new(
        title: String,
        header: &[&str],
        rows: impl Iterator<Item = Vec<String>>,
        words: usize,
    ) -> Self {
        let header = header.iter().map(|&cell| cell.to_owned()).collect();
        Self { title, header, rows: rows.collect(), words }
    }

    /// A wide card takes a whole row of its section.
    pub fn card(&self, wide: bool) -> Markup {
        html! {
            figure.card.wide[wide] {
                figcaption { b { (self.title) } }
                table {
                    tr { @for (column, cell) in self.header.iter().enumerate() { th.words[column < self.words] { (cell) } } }
                    @for row in &self.rows {
                        tr { @for (column, cell) in row.iter().enumerate() { td.words[column < self.words] { (cell) } } }
                    }
                }
            }
        }
    }
}

/// A card with a picture.
pub fn panel(title: &str, hue: Hue, caption: &str, picture: Markup) -> Markup {
    html! {
        figure.card {
            figcaption { b style={ "color:" (hue.0) } { (title) } span { (caption) } }
            (picture)
        }
    }
}

/// Two parties' figures side by side, each row with a bar that they share by their amounts.
pub fn contest<'a>(
    hues: [Hue; 2],
    rows: impl Iterator<Item = (&'a str, [(String, f64); 2])>,
) -> Markup {
    html! {
        div.card.contest {
            @for (label, parties) in rows {
                div {
                    p { b { (parties[0].0) } span { (label) } b { (parties[1].0) } }
                    p.bar { @for ((_, amount), hue) in parties.iter().zip(hues) {
                        i style={ "flex:" (short(100.0 * amount)) ";background:" (hue.0) } {}
                    } }
                }
            }
        }
    }
}

/// Nothing, if there are no cards.
pub fn section(title: &str, note: Markup, cards: impl Iterator<Item = Markup>) -> Markup {
    let mut cards = cards.peekable();
    html! {
        @if cards.peek().is_some() {
            section {
                h2 { (title) }
                p.note { (note) }
                div.cards { @for card in cards { (card) } }
            }
        }
    }
}

pub fn page(title: &str, subtitle: &str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { (title) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body { h1 { (title) } p.note { (subtitle) } (body) }
        }
    };
    page.into_string()
}
