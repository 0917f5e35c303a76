//! The few shapes that a drawing is made of, as SVG.

/// From one line of small text to the next.
const LEADING: i32 = 17;
/// A little more than the mean width of a small character in the widest common font.
const SMALL_CHARACTER: i32 = 7;

/// A drawing brings its own paper, so that it reads the same on a white page and a dark one.
const STYLE: &str = "\
text{font:14px Helvetica,Arial,'Liberation Sans',sans-serif;fill:#1b1f24}\
path{fill:none;stroke:#1b1f24;stroke-width:2;stroke-linejoin:round}\
.paper{fill:#fdfcf8;stroke:#c9c6bb}.rule{stroke:#dedbd0;stroke-width:1}\
.title{font-size:24px}.heading{font-size:17px}.title,.heading,.bold{font-weight:bold}\
.small{font-size:13px;fill:#474e57}.tiny{font-size:11px}\
.middle{text-anchor:middle}.end{text-anchor:end}.light{fill:#fff}\
.chip{fill:#17495f}.unused{fill:#d5d8dc}.ground{fill:#24292f}.five{fill:#c42020}.three{fill:#a85400}\
.module{fill:#e4efe2;stroke:#3d6b39;stroke-width:2}.optional{fill:none;stroke:#474e57;stroke-dasharray:4 3}\
.body{fill:#fff}.solid{fill:#1b1f24}.red{fill:#e5372e}.green{fill:#2fb350}";

/// A drawing. Later shapes cover earlier ones.
#[derive(Default)]
pub(crate) struct Canvas(String);

impl Canvas {
    pub(crate) fn element(&mut self, markup: &str) {
        self.0 += markup;
        self.0.push('\n');
    }

    pub(crate) fn path(&mut self, class: &str, data: &str) {
        self.element(&format!(r#"<path class="{class}" d="{data}"/>"#));
    }

    pub(crate) fn rectangle(&mut self, class: &str, [x, y]: [i32; 2], [width, height]: [i32; 2]) {
        self.element(&format!(
            r#"<rect class="{class}" x="{x}" y="{y}" width="{width}" height="{height}" rx="5"/>"#
        ));
    }

    pub(crate) fn dot(&mut self, class: &str, [x, y]: [i32; 2], radius: i32) {
        self.element(&format!(
            r#"<circle class="{class}" cx="{x}" cy="{y}" r="{radius}"/>"#
        ));
    }

    /// One line, whose middle is at the height `y`.
    pub(crate) fn text(&mut self, class: &str, [x, y]: [i32; 2], text: &str) {
        let (baseline, text) = (y + 5, escape(text));
        self.element(&format!(
            r#"<text class="{class}" x="{x}" y="{baseline}">{text}</text>"#
        ));
    }

    /// Small text, wrapped to `width`. Gives the height of the line that would come next.
    pub(crate) fn paragraph(&mut self, [x, mut y]: [i32; 2], width: i32, text: &str) -> i32 {
        for line in wrap(text, (width / SMALL_CHARACTER) as usize) {
            self.text("small", [x, y], &line);
            y += LEADING;
        }
        y
    }

    pub(crate) fn cover_with(&mut self, other: &Self) {
        self.0 += &other.0;
    }

    /// `style` adds to the rules that all drawings share.
    pub(crate) fn into_file(self, title: &str, [width, height]: [i32; 2], style: &str) -> String {
        let mut file = Self::default();
        file.element(&format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img">"#
        ));
        file.element(&format!("<title>{}</title>", escape(title)));
        file.element(&format!("<style>{STYLE}{style}</style>"));
        file.rectangle("paper", [1, 1], [width - 2, height - 2]);
        file.cover_with(&self);
        file.element("</svg>");
        file.0
    }
}

/// Keeps text from being read as markup.
pub(crate) fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}

fn wrap(text: &str, columns: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < columns => {
                *line += " ";
                *line += word;
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
