//! An entry of the REPL, as its lines arrive.
//!
//! Only the parser can say whether an entry is whole, but asking it at every line is quadratic. So
//! a long entry is not parsed while something in it is plainly open, until its length has doubled.

/// An entry of up to this many lines is parsed at every one.
const SHORT: usize = 50;

#[derive(Default)]
pub struct Entry {
    pub text: String,
    lines: usize,
    /// How many lines it had when it was last parsed.
    parsed: usize,
    /// How many brackets, definitions and the like are open,
    forms: usize,
    /// and how many block comments.
    comments: usize,
    /// Whether the last token needs another after it, as an operator does.
    dangles: bool,
}

impl Entry {
    pub fn push(&mut self, line: &str) {
        self.text.extend([if self.text.is_empty() { "" } else { "\n" }, line]);
        self.lines += 1;
        let mut rest = line;
        while !rest.is_empty() {
            rest = &rest[self.scan(rest)..];
        }
    }

    /// Is it time to ask the parser? `closers` is 1 if a `;` is to be supplied, and otherwise 0.
    pub fn is_due(&mut self, closers: usize) -> bool {
        let may_be_whole = self.forms <= closers && self.comments == 0 && !self.dangles;
        let is_due = may_be_whole || !(SHORT..2 * self.parsed).contains(&self.lines);
        if is_due {
            self.parsed = self.lines;
        }
        is_due
    }

    /// The position of a line's first comma that is inside nothing.
    pub fn outer_comma(line: &str) -> Option<usize> {
        let (mut entry, mut rest) = (Entry::default(), line);
        while !(rest.is_empty() || rest.starts_with(',') && entry.forms + entry.comments == 0) {
            rest = &rest[entry.scan(rest)..];
        }
        (!rest.is_empty()).then(|| line.len() - rest.len())
    }

    /// Takes note of the first token of a line's rest, and gives its length.
    fn scan(&mut self, rest: &str) -> usize {
        let token = first_token(rest, self.comments > 0);
        match token {
            "{-" => self.comments += 1,
            "-}" => self.comments = self.comments.saturating_sub(1),
            _ if self.comments > 0 || token.trim().is_empty() => {}
            "--" | "//" => return rest.len(),
            "(" | "[" | "{" | "let" | "data" | "match" | "if" => self.forms += 1,
            ")" | "]" | "}" | ";" | "end" | "else" => {
                (self.forms, self.dangles) = (self.forms.saturating_sub(1), token == "else")
            }
            _ => self.dangles = !token.ends_with(|c| is_in_word(c) || c == '"'),
        }
        token.len()
    }
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || ['_', '\''].contains(&character)
}

/// A word, a string, a sign that starts or ends a comment, or else one character.
fn first_token(text: &str, in_comment: bool) -> &str {
    let length = match text.as_bytes() {
        [b'{', b'-', ..] | [b'-', b'}', ..] => 2,
        _ if in_comment => 1,
        [b'-', b'-', ..] | [b'/', b'/', ..] => 2,
        [b'"', string @ ..] => {
            let mut is_escaped = false;
            let is_last = |&byte: &u8| {
                let was_escaped = is_escaped;
                is_escaped = byte == b'\\' && !was_escaped;
                byte == b'"' && !was_escaped
            };
            string.iter().position(is_last).map_or(text.len(), |last| last + 2)
        }
        _ => text.len() - text.trim_start_matches(is_in_word).len(),
    };
    &text[..text.ceil_char_boundary(length.max(1))]
}
