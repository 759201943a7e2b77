//! Characters that come with text pasted from slides, PDFs and terminals.

/// The advice for a character that is wrong in any program, if `rest` starts with one.
pub fn stray(rest: &str) -> Option<&'static str> {
    Some(match rest.chars().next()? {
        '−' | '‐'..='―' | '﹣' | '－' => "this dash is not the minus sign: type '-'",
        '×' | '·' | '⋅' | '∙' | '∗' | '÷' | '∕' | '⁄' => {
            "multiply with '*' and divide with '/'"
        }
        '！'..='～' | '\u{37e}' | '∣' | '∶' => {
            "this only looks like the ASCII sign: type it again"
        }
        '…' | '⋯' => "a part of the program has been left out here: write it in",
        '`' if rest.starts_with("```") => "this is Markdown's fence: delete the line",
        '\u{1b}' => "this is a terminal's colour code: delete it",
        '\0' => "this looks like UTF-16 with no byte-order mark: save it with the UTF-8 encoding",
        other if is_invisible(other) => "there is an invisible character here: delete it",
        _ => return None,
    })
}

/// The advice for a line that has a prompt before it, or a formula's letters in it.
pub fn line(before: &str, rest: &str) -> Option<&'static str> {
    let before = before.rsplit('\n').next().unwrap_or("");
    if before.is_empty() && ["> ", "$ ", ">>> "].iter().any(|prompt| rest.starts_with(prompt)) {
        return Some("this looks like a prompt, which is no part of the program: delete it");
    }
    let is_typeset = before.chars().any(|letter| ('𝐀'..='𝟿').contains(&letter));
    is_typeset.then_some("this line has the letters of a typeset formula: type them again")
}

fn is_invisible(character: char) -> bool {
    matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}')
        || matches!(character, '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}')
        || character.is_control() && !['\t', '\n', '\r'].contains(&character)
}

/// Two names that a reader could not tell apart have the same looks.
pub fn looks(name: &str) -> String {
    const LIGATURES: [&str; 7] = ["ff", "fi", "fl", "ffi", "ffl", "st", "st"];
    const ALPHABET: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    // Cyrillic and Greek letters, and the italic h, each above its Latin twin.
    const TWINS: [&str; 2] = ["аеіорсухАВЕКМНОРСТХοΑΒΕΚΜΝΟΡΤΧℎ", "aeiopcyxABEKMHOPCTXoABEKMNOPTXh"];
    let mut looks = String::new();
    for letter in name.chars().filter(|&letter| !is_invisible(letter)) {
        let after = |first: char| letter as usize - first as usize;
        match letter {
            'ﬀ'..='ﬆ' => looks += LIGATURES[after('ﬀ')],
            '𝐀'..='𝚣' => looks.push(ALPHABET[after('𝐀') % ALPHABET.len()].into()),
            // An accent may be a part of its letter, or a character of its own.
            'À'..='ſ' => looks.push('´'),
            '\u{300}'..='\u{36f}' if looks.pop().is_some() => looks.push('´'),
            _ => {
                let twin = TWINS[0].chars().zip(TWINS[1].chars()).find(|pair| pair.0 == letter);
                looks.push(twin.map_or(letter, |pair| pair.1));
            }
        }
    }
    looks
}
